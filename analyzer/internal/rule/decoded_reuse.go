package rule

import (
	"go/ast"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/edit"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

var decodedReuse = &Rule{
	Name:    "decoded-reuse",
	Summary: "a decoded path is written back into URL text",
	Why: "`URL.Path` is decoded: `/a%3Fb` has become `/a?b`. Put back into a redirect or a proxy target, it is no longer " +
		"the path that was asked for.\n\n" +
		"By default the path must come from a request, or go straight into one. `-strict` adds the paths of other URLs, signed " +
		"text, and splitting a request's path at `/`, which cannot tell `%2F` from a separator.",
	Bad: `func addSlash(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, r.URL.Path+"/", http.StatusFound)
}`,
	Good: `func addSlash(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, r.URL.EscapedPath()+"/", http.StatusFound)
}`,
	Fix:   "Reads `EscapedPath()` instead of `Path`, if nothing else uses the value. Safe.",
	check: checkDecodedReuse,
}

func checkDecodedReuse(c *checker) {
	for l, h := range c.holes() {
		if h.Coding != shape.Decoded || h.Kind != shape.KindPath && h.Kind != shape.KindSegment || h.Inner != nil || h.Doubt {
			continue
		}
		var r *report
		site := h.Site
		switch {
		case l.Sink.Use == api.Elements:
			r = c.report(site, "%s is decoded but %s takes escaped text, so %s; use EscapedPath()", show(site), l.Sink.API, witness([]string{"/a%41"}, decodePercent))
		case isIn(l, shape.Start|shape.Base|shape.Authority|shape.Path) && l.State.Scheme == shape.SchemeWeb && l.State.Evidence == shape.Sure:
			r = c.report(site, "%s is decoded and goes back into a URL, so %s; use the escaped path", show(site), witness([]string{"/a?b"}, readPath))
		case l.Sink.Use == api.Signed:
			r = c.report(site, `%s is decoded and signed, so "/a%%2Fb" and "/a/b" get one signature; use EscapedPath()`, show(site)).strictIf(true)
		case l.Sink.Use == api.SplitPath && h.Request && h.Kind == shape.KindPath && l.Passed != nil && l.Sink.API == "strings.Split":
			c.report(l.Sink.Site, `%s splits a decoded path, so "/a%%2Fb" has two segments; split EscapedPath(), then decode`, l.Sink.API).along(l).strictIf(true)
			continue
		default:
			continue
		}
		// Without a scheme, text that reaches no API is as likely to be for a log.
		r.along(l).strictIf(!h.Request && !isForwarded(l) || l.Sink.Stored && (h.Cut || l.Sink.Foreign) || l.Sink.Use == api.Seen && l.Part() != shape.Authority)
		if field, ok := site.(*ast.SelectorExpr); ok && h.From == api.PathField && !h.Cut && l.Passed == nil && c.canCallMethods(field) && c.isOnlyUsedAt(field, []eval.Landing{l}) {
			c.offerChange(r, field, "Use EscapedPath()", false, func(change *edit.Change) { change.Replace(field.Sel.Pos(), field.End(), "EscapedPath()") })
		}
	}
}

// isForwarded reports whether the whole path of a URL at hand is sent. One kept in a field is configuration, and seldom has escapes.
func isForwarded(l eval.Landing) bool {
	read, ok := l.Piece.Hole.Site.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	_, isVariable := read.X.(*ast.Ident)
	return isVariable && l.Sink.Use == api.Request && !l.Piece.Hole.Cut && !l.Sink.Stored
}
