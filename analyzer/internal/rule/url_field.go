package rule

import (
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/edit"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/flow"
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
	for _, l := range c.engine.Landings() {
		switch text := l.Piece.Text; {
		case l.Sink.Use == api.Path && holdsQuery(l) && !isExcused(l):
			site := l.Sink.Site
			if l.Sink.Foreign {
				site = nearest(l)
			}
			r := c.report(evidence.Mismatch, site, "%s gets a query, so %q is sent as %q; set RawQuery", l.Sink.API, "/a?b=1", codec.GoPath.Encode("/a?b=1"))
			r.along(l).note(l.Piece.Site, "the query starts here")
		case l.Sink.Use == api.Query && l.State.Prev == shape.Edge && strings.HasPrefix(text, "?"):
			r := c.report(evidence.Mismatch, l.Piece.Site, `%s takes a query without its "?", so the first key is read as "?a" instead of "a"`, l.Sink.API).along(l)
			if mark, ok := spanIn(l.Piece.Site, text, 0, 1); ok && l.Sink.Site.Pos() <= mark.pos && mark.end <= l.Sink.Site.End() {
				r.fix(offer{title: `Remove the "?"`, caveat: `some servers and schemes do take a second "?"`, change: func(change *edit.Change) { change.Replace(mark.pos, mark.end, "") }})
			}
		}
	}
	c.checkRawPathWrites()
	for field := range c.nodes(flow.Field) {
		if field.is(api.RawPath) && !allowsForEmpty(field) && len(field.fn.WritesTo(api.RawPath)) == 0 {
			c.report(evidence.Mismatch, field.site(), `%s is empty for "/a/b" and any other path in its default encoding; use EscapedPath()`, show(field.site()))
		}
	}
}

// holdsQuery tells "/a?b=1" and "/a?" + query from the "/Why?" of a page's title.
func holdsQuery(l landing) bool {
	if h := l.Piece.Hole; h != nil {
		return h.Kind == shape.KindTarget && h.From != "" && h.Coding == shape.Wire || h.Kind == shape.KindQuery && l.State.Prev == '?'
	}
	_, query, found := strings.Cut(l.Piece.Text, "?")
	return found && strings.Contains(query, "=") && !strings.Contains(query, " ")
}

func (c *checker) checkRawPathWrites() {
	for _, fn := range c.functions {
		for _, w := range fn.WritesTo(api.RawPath) {
			// Path may have come from elsewhere, and this only be its encoded form.
			u := value{w.Store, fn, c.engine}.operand(0).owner()
			isFromPath := w.Text.Find(func(h *shape.Hole) bool { return h.Kind == shape.KindPath }) != nil
			if w.Text != shape.Empty && len(fn.WritesTo(api.PathField)) == 0 && !isFromPath && !u.hasMember(api.PathField, api.EscapedPath) {
				c.report(evidence.Mismatch, w.Store.Syntax, "RawPath is ignored unless it decodes to Path, which is not set here; set both, or use URL.JoinPath")
			}
		}
	}
}

// allowsForEmpty reports whether the code tests RawPath, falls back to Path, or has found an escape in the path.
func allowsForEmpty(rawPath value) bool {
	for test := range rawPath.guards() {
		if test.does(api.Contains) && strings.HasPrefix(test.arg(1).constant(), "%") {
			return true
		}
	}
	isTest := func(user value) bool {
		return user.Op == flow.Compare || user.Op == flow.Measure || user.does(api.Contains)
	}
	return rawPath.isUsedBy(isTest) || rawPath.owner().hasMember(api.PathField, api.EscapedPath)
}
