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
	Why: "`URL.Path` is decoded: `/a%3Fb` has become `/a?b`. Put back into a redirect, a proxy target or signed text, it " +
		"is no longer the path that was asked for.\n\n" +
		"By default the path must be that of a request. `-strict` adds the paths of other URLs, and splitting a request's " +
		"path at `/`, which cannot tell `%2F` from a separator.",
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
		site := c.blameDecodedPath(l)
		switch {
		case l.Sink.Use == api.Elements:
			r = c.report(site, "%s%s is decoded but %s takes escaped text, so %s; use EscapedPath()", show(site), origin(h, site), l.Sink.API, witness([]string{"/a%41"}, decodePercent))
		case isIn(l, shape.Start|shape.Base|shape.Authority|shape.Path) && l.State.Scheme == shape.SchemeWeb && l.State.Evidence == shape.Sure:
			r = c.report(site, "%s%s is decoded and goes back into a URL, so %s; use EscapedPath()", show(site), origin(h, site), witness([]string{"/a?b"}, readPath))
		case l.Sink.Use == api.Signed:
			r = c.report(site, `%s%s is decoded and signed, so "/a%%2Fb" and "/a/b" get one signature; use EscapedPath()`, show(site), origin(h, site))
		case l.Sink.Use == api.SplitPath && h.Request && h.Kind == shape.KindPath && l.Passed != nil && c.isMatched(l):
			c.report(l.Sink.Site, `%s splits a decoded path, so "/a%%2Fb" has two segments; split EscapedPath(), then decode`, l.Sink.API).along(l).strictIf(true)
			continue
		default:
			continue
		}
		r.along(l).strictIf(!h.Request || l.Sink.Use == api.Seen && !c.isKept(l))
		if field, ok := site.(*ast.SelectorExpr); ok && site == h.Site && h.From == api.PathField && c.Row(field) != nil && len(c.bySource[site]) > 0 &&
			c.isOnlyUsedAt(field, []eval.Landing{l}) && l.Passed == nil {
			r.fix("Use EscapedPath()", l.Sink.Use != api.Signed, func(change *edit.Change) { change.Replace(field.Sel.Pos(), field.End(), "EscapedPath()") })
		}
	}
}

// blameDecodedPath prefers the read of the path, which is where it should have been the escaped one.
func (c *checker) blameDecodedPath(l eval.Landing) shape.Site {
	if site := l.Piece.Hole.Site; shape.Here(site) && (l.Passed != nil || !shape.Here(l.Operand)) {
		return site
	}
	return nearest(l)
}

// isMatched reports whether a split yields every segment, as a router's does.
func (c *checker) isMatched(l eval.Landing) bool {
	return l.Sink.API == "strings.Split" && !l.Sink.Foreign
}

// isKept reports whether text that only looks like a URL has a scheme or a query, as one that is sent has.
func (c *checker) isKept(l eval.Landing) bool {
	return l.Part() == shape.Authority || l.Ahead.Next == '?'
}
