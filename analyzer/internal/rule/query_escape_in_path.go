package rule

import (
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/codec"
)

var queryEscapeInPath = &Rule{
	Name:    "query-escape-in-path",
	Summary: "url.QueryEscape is used for a path segment",
	Why: "`url.QueryEscape` writes a space as `+`. Only a query reads that back as a space; in a path it stays a plus " +
		"sign. Replacing `+` with `%20` afterwards is correct, and is not reported.",
	Bad: `func profile(name string) (*http.Response, error) {
	return http.Get("https://example.com/users/" + url.QueryEscape(name))
}`,
	Good: `func profile(name string) (*http.Response, error) {
	return http.Get("https://example.com/users/" + url.PathEscape(name))
}`,
	Fix:   "Calls `url.PathEscape` instead, if nothing else uses the result. Safe.",
	check: checkQueryEscapeInPath,
}

func checkQueryEscapeInPath(c *checker) {
	for l, h := range c.holesIn(shape.Path) {
		if h.Coding != shape.QueryEscaped || !isInPath(l) {
			continue
		}
		if result := witness(c.inputsOf(h, " "), codec.GoQuery.Encode, readPath); result != "" {
			site := c.blameEscaper(l, isInPath)
			r := c.report(site, "%s%s is in a path, so %s; use url.PathEscape", show(site), origin(h, site), result).along(l)
			c.offerSwap(r.strictIf(l.State.Scheme == shape.SchemeOther || c.hasTameInput(h)), site, forPath)
		}
	}
}

// isInPath leaves out "k=" in a path, which belongs to a query whose "?" is out of sight.
func isInPath(l eval.Landing) bool {
	return isIn(l, shape.Path) && l.State.Prev != '=' && l.Ahead.Next != '='
}
