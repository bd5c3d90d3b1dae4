package rule

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/edit"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/codec"
)

var doubleEncode = &Rule{
	Name:    "double-encode",
	Summary: "encoded text is given to something that encodes it again",
	Why: "Escapers, `Values.Set`, `URL.Path`, `url.UserPassword` and many client libraries take plain text. Given text " +
		"that is already escaped, they escape its `%` too, and the receiver, which decodes once, sees the escapes.\n\n" +
		"A URL or query that is escaped as one value of another URL has two layers on purpose, and is not reported.",
	Bad: `func search(term string) string {
	query := url.Values{}
	query.Set("q", url.QueryEscape(term))
	return query.Encode()
}`,
	Good: `func search(term string) string {
	query := url.Values{}
	query.Set("q", term)
	return query.Encode()
}`,
	Fix: "Removes the first escape, if nothing else uses its result. Unsafe when the second is inside another function. " +
		"There is none for `URL.Path`, where a `/` in the value would become a separator: use `URL.JoinPath`, which takes " +
		"escaped text.",
	check: checkDoubleEncode,
}

func checkDoubleEncode(c *checker) {
	for l, h := range c.holes() {
		if !c.isEncodedAgain(l) {
			continue
		}
		samples := []string{"a b"}
		if h.Coding.IsEscaped() {
			samples = c.inputsOf(h, " &/+:")
		}
		result := witness(samples, encoderOf(h))
		if result == "" {
			continue
		}
		if l.Sink.Use == api.Path {
			site := l.Sink.Site
			if l.Sink.Foreign {
				site = c.blameEscaper(l, c.isEncodedAgain)
			}
			remedy := "pass plain text"
			if l.Sink.API == api.PathField {
				remedy = "use URL.JoinPath, or set RawPath too"
			}
			c.report(site, "%s takes a plain path but gets the result of %s, so %s; %s", l.Sink.API, h.From, result, remedy).along(l)
			continue
		}
		site := c.blameEscaper(l, c.isEncodedAgain)
		if h.Coding == shape.HalfEscaped {
			site = nearest(l)
		}
		r := c.report(site, "%s%s is encoded again by %s, so %s; pass plain text", show(site), origin(h, site), l.Sink.API, result).along(l)
		r.strictIf(h.Inner != nil && h.Inner.Sole() != nil && h.Inner.Sole().Checked)
		if l.State.Prev == shape.Edge && l.Ahead.Next == shape.Edge && !slices.ContainsFunc(c.bySource[site], func(l eval.Landing) bool { return !c.isEncodedAgain(l) }) {
			c.offerUnwrap(r, site, false)
		}
	}
	for l, text := range c.texts() {
		// "100%25" may be meant as written; "%20" hardly is.
		if l.Sink.Use.Escapes() && !isExcused(l) && !c.takesEncoded(l.Sink) && !l.State.AfterText(text).Nested && strings.Contains(text, "%20") && !strings.Contains(text, " ") {
			c.report(l.Piece.Site, `%s is encoded again by %s, so %s; write plain text`, show(l.Piece.Site), l.Sink.API, witness([]string{"a b"}, codec.GoSegment.Encode)).along(l)
		}
	}
}

func (c *checker) isEncodedAgain(l eval.Landing) bool {
	h, state, next := l.Piece.Hole, l.State, l.Ahead.Next
	switch {
	case !l.Sink.Use.Escapes() || isExcused(l) || isOwnInput(l) && !isRepeated(l) || c.takesEncoded(l.Sink) || c.followsEscapedKey(l.Sink):
		return false
	case h.Coding == shape.HalfEscaped:
		return !h.Bytes.Has(' ') && h.Kind == shape.KindText && !h.Hinted && !state.Nested && !l.Sink.Foreign && !l.Sink.Stored
	case l.Sink.Use == api.Path:
		return h.Coding.IsEscaped() || h.Coding == shape.Wire && h.From != "" && ofKind(shape.KindPath, shape.KindSegment)(h)
	case !h.Coding.IsEscaped() || state.Nested || next == '=' || next == '&' || next == '?':
		return false
	}
	// A relative path may be one value of a query, but is seldom one segment of a path.
	return l.Sink.Use == api.Segment || !state.Slashed && next != '/'
}

// followsEscapedKey reports whether an escaper's result goes right after a "%3D": into a URL that is written already nested.
func (c *checker) followsEscapedKey(escaper eval.Sink) bool {
	return slices.ContainsFunc(c.bySource[escaper.Site], func(l eval.Landing) bool { return isIn(l, shape.Value) && strings.EqualFold(l.State.Word, "3D") })
}

// isRepeated reports whether a loop escapes one variable on every turn, rather than each element of a list once.
func isRepeated(l eval.Landing) bool {
	call, ok := l.Sink.Site.(*ast.CallExpr)
	if !ok || len(call.Args) != 1 || l.Passed != nil {
		return false
	}
	_, isVariable := call.Args[0].(*ast.Ident)
	return isVariable
}

// takesEncoded reports whether a client has been told not to escape its query values.
func (c *checker) takesEncoded(sink eval.Sink) bool {
	return strings.Contains(sink.API, "QueryParam") && c.Uses(api.Unescaping)
}

func (c *checker) offerUnwrap(r *report, site shape.Site, safe bool) {
	call, ok := c.escaper(site)
	if !ok || !c.isOnlyUsedAt(call.CallExpr, c.bySource[site]) {
		return
	}
	cursor, _ := c.Cursor(site)
	r.fix("Remove "+call.Row.Name, safe, func(change *edit.Change) {
		stmt, _ := cursor.Parent().Node().(*ast.AssignStmt)
		if _, inBlock := cursor.Parent().Parent().Node().(*ast.BlockStmt); stmt == nil || stmt.Tok != token.ASSIGN || change.Text(stmt.Lhs[0]) != change.Text(call.Args[0]) {
			change.Keep(call, call.Args[0])
		} else if inBlock {
			change.Delete(stmt) // x = escape(x)
		}
	})
}
