package rule

import (
	"go/ast"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/edit"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/codec"
)

var urlField = &Rule{
	Name:    "url-field",
	Summary: "a field of url.URL is given or read as something it is not",
	Why: "`URL.Path` is a plain path, so a `?` in it is sent as `%3F`. `RawQuery` is written after a `?` of its own. " +
		"`RawPath` is only a hint: it is ignored unless it decodes to `Path`, and it is empty for most URLs.",
	Bad: `func status() string {
	u := url.URL{Scheme: "https", Host: "example.com", Path: "/status?full=1"}
	return u.String()
}`,
	Good: `func status() string {
	u := url.URL{Scheme: "https", Host: "example.com", Path: "/status", RawQuery: "full=1"}
	return u.String()
}`,
	Fix:   "Removes a `?` that leads a literal `RawQuery`. Safe.",
	check: checkURLField,
}

func checkURLField(c *checker) {
	for _, l := range c.Landings {
		switch text := l.Piece.Text; {
		case l.Sink.Use == api.Path && holdsQuery(l) && !isExcused(l):
			site := l.Sink.Site
			if l.Sink.Foreign {
				site = nearest(l)
			}
			c.report(site, "%s gets a query, so %q is sent as %q; set RawQuery", l.Sink.API, "/a?b=1", codec.GoPath.Encode("/a?b=1")).
				along(l).note(l.Piece.Site, "the query starts here")
		case l.Sink.Use == api.Query && l.State.Prev == shape.Edge && strings.HasPrefix(text, "?"):
			r := c.report(l.Piece.Site, `%s takes a query without its "?", so the first key is read as "?a" instead of "a"`, l.Sink.API).along(l)
			if mark, ok := spanIn(l.Piece.Site, text, 0, 1); ok && l.Passed == nil && l.Sink.Site.Pos() <= mark.pos && mark.end <= l.Sink.Site.End() {
				r.fix(`Remove the "?"`, true, func(change *edit.Change) { change.Replace(mark.pos, mark.end, "") })
			}
		}
	}
	c.checkRawPaths()
}

// holdsQuery tells "/a?b=1" and "/a?" + query from the "/Why?" of a page's title.
func holdsQuery(l eval.Landing) bool {
	if h := l.Piece.Hole; h != nil {
		return h.Kind == shape.KindTarget && h.From != "" && h.Coding == shape.Wire || h.Kind == shape.KindQuery && l.State.Prev == '?'
	}
	_, query, found := strings.Cut(l.Piece.Text, "?")
	return found && strings.Contains(query, "=") && !strings.Contains(query, " ")
}

func (c *checker) checkRawPaths() {
	usesPath := named(api.PathField, "URL.EscapedPath")
	written := map[ast.Expr]bool{}
	for _, w := range c.Writes {
		if w.Row.Name != api.RawPath {
			continue
		}
		written[w.Place] = true
		// Path may have come from elsewhere, and this only be its encoded form.
		if c.Value(w.Value) != shape.Empty && len(c.Beside(w.Cursor, api.PathField)) == 0 && !c.mentions(w.Place, usesPath) {
			c.report(w.Place, "RawPath is ignored unless it decodes to Path, which is not set here; set both, or use URL.JoinPath")
		}
	}
	for field, cursor := range nodes[*ast.SelectorExpr](c) {
		if field.Sel.Name != "RawPath" || written[field] || c.Row(field) == nil || c.Def(field) != nil {
			continue
		}
		_, isTested := cursor.Parent().Node().(*ast.BinaryExpr)
		if !isTested && !c.mentions(field, usesPath) && len(c.Beside(cursor, api.RawPath)) == 0 && !c.spells(field, "") && !c.mentions(field, modelled(api.Contains)) {
			c.report(field, `%s is empty for "/a/b" and any other path in its default encoding; use EscapedPath()`, show(field))
		}
	}
}
