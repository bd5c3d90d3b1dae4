package rule

import (
	"strings"

	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/codec"
)

var pathEscapeInQuery = &Rule{
	Name:    "path-escape-in-query",
	Summary: "url.PathEscape is used for a query or form value",
	Why: "`url.PathEscape` leaves `&`, `+` and `=` alone, because they mean nothing in a path. In a query, `&` ends the " +
		"value and `+` is read as a space.",
	Bad: `func search(term string) (*http.Response, error) {
	return http.Get("https://example.com/search?q=" + url.PathEscape(term))
}`,
	Good: `func search(term string) (*http.Response, error) {
	return http.Get("https://example.com/search?q=" + url.QueryEscape(term))
}`,
	Fix: "Calls `url.QueryEscape` instead, if nothing else uses the result. In `mailto:` URLs and connection strings it " +
		"also turns `+` into `%20`. Safe.",
	check: checkPathEscapeInQuery,
}

func checkPathEscapeInQuery(c *checker) {
	isInQuery := func(l eval.Landing) bool { return isIn(l, shape.Key|shape.Value) }
	for l, h := range c.holesIn(shape.Key | shape.Value) {
		if h.Coding != shape.PathEscaped || isNestedURL(l) || c.isOneOfSeveral(l) {
			continue
		}
		// Later replacements may have dealt with one of the two.
		risky := strings.Map(func(r rune) rune {
			if h.Bytes.Has(byte(r)) {
				return r
			}
			return -1
		}, "&+")
		if result := witness(c.inputsOf(h, risky), codec.GoSegment.Encode, readValue); result != "" {
			site, how := c.blameEscaper(l, isInQuery), forQueryOf(l)
			r := c.report(site, "%s%s is in %s, so %s; use %s", show(site), origin(h, site), place(l), result, how.title).along(l)
			if h.Inner == nil || !h.Inner.HasText("+&") && !c.spells(site, "+") { // otherwise they are meant as separators
				c.offerSwap(r, site, how, true)
			}
		}
	}
}
