package rule

import (
	"strings"

	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/codec"
)

var queryEscapeInPath = &Rule{
	Name:    "query-escape-in-path",
	Summary: "url.QueryEscape is used for a path segment",
	Why: "`url.QueryEscape` writes a space as `+`. Only a query reads that back as a space; in a path it stays a plus " +
		"sign. Replacing `+` with `%20` afterwards is correct, and is not reported.\n\n" +
		"`-strict` adds values that were validated or are URLs, and text that only starts with a slash and reaches no URL " +
		"API.",
	Bad: `func profile(name string) (*http.Response, error) {
	return http.Get("https://example.com/users/" + url.QueryEscape(name))
}`,
	Good: `func profile(name string) (*http.Response, error) {
	return http.Get("https://example.com/users/" + url.PathEscape(name))
}`,
	Fix:   "Calls `url.PathEscape` instead, if nothing else uses the result. Safe, unless the value stands next to a separator such as `:`, which `url.PathEscape` does not escape.",
	check: checkQueryEscapeInPath,
}

func checkQueryEscapeInPath(c *checker) {
	for l, h := range c.holesIn(shape.Path) {
		if h.Coding != shape.QueryEscaped || !isInPath(l) || c.isOneOfSeveral(l) {
			continue
		}
		if result := witness(c.inputsOf(h, " "), codec.GoQuery.Encode, readPath); result != "" {
			site := c.blameEscaper(l, isInPath)
			r := c.report(site, "%s%s is in a path, so %s; use url.PathEscape", show(site), origin(h, site), result).along(l)
			// url.PathEscape keeps these, so a value could no longer be told from a separator beside it.
			isSeparated := strings.IndexByte("$&+:=@", l.State.Prev) >= 0 || strings.IndexByte("$&+:=@", l.Ahead.Next) >= 0
			c.offerSwap(r.strictIf(l.State.Scheme == shape.SchemeOther || c.hasTameInput(h)), site, forPath, !isSeparated)
		}
	}
}

// isInPath leaves out "k=" in a path, which belongs to a query whose "?" is out of sight.
func isInPath(l eval.Landing) bool {
	return isIn(l, shape.Path) && l.State.Prev != '=' && l.Ahead.Next != '='
}
