package rule

import (
	"go/ast"
	"go/types"
	"iter"
	"slices"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

func (c *checker) indexLandings() {
	c.bySource, c.bySink = map[shape.Site][]eval.Landing{}, map[shape.Site][]eval.Landing{}
	for l, h := range c.holes() {
		c.bySource[h.Site] = append(c.bySource[h.Site], l)
		c.bySink[l.Sink.Site] = append(c.bySink[l.Sink.Site], l)
	}
}

// holes yields the landings that are holes, except those whose coding a library setting voids.
func (c *checker) holes() iter.Seq2[eval.Landing, *shape.Hole] {
	return func(yield func(eval.Landing, *shape.Hole) bool) {
		for _, l := range c.Landings {
			if h := l.Piece.Hole; h != nil && (h.Unless == "" || !c.Uses(h.Unless)) && !yield(l, h) {
				return
			}
		}
	}
}

// holesIn yields the holes that land in one of the given parts of a URL.
func (c *checker) holesIn(parts shape.Part) iter.Seq2[eval.Landing, *shape.Hole] {
	return func(yield func(eval.Landing, *shape.Hole) bool) {
		for l, h := range c.holes() {
			if isIn(l, parts) && !yield(l, h) {
				return
			}
		}
	}
}

// texts yields the constant texts that land somewhere.
func (c *checker) texts() iter.Seq2[eval.Landing, string] {
	return func(yield func(eval.Landing, string) bool) {
		for _, l := range c.Landings {
			if l.Piece.Form == shape.FormText && !yield(l, l.Piece.Text) {
				return
			}
		}
	}
}

func isIn(l eval.Landing, parts shape.Part) bool {
	return l.Sink.Use.IsURLText() && l.Part()&parts != 0
}

// isExcused reports whether a flag may keep this value, among others, from the sink.
func isExcused(l eval.Landing) bool { return l.Sink.Optional && !l.Alone }

// nearest returns the expression closest to the landing that is in this package.
func nearest(l eval.Landing) shape.Site {
	for _, site := range []shape.Site{l.Operand, l.Passed} {
		if shape.Here(site) {
			return site
		}
	}
	return l.Sink.Site
}

// blameValue returns the expression that should have escaped a raw value, or nil. That is the
// operand, unless it also gets prepared text: then the function has a contract that a caller broke.
func (c *checker) blameValue(l eval.Landing) ast.Expr {
	site := l.Operand
	if site == shape.Elsewhere || c.Prepared(site) != eval.Unprepared {
		site = l.Passed
	}
	if c.Prepared(site) != eval.Unprepared {
		return nil
	}
	e, _ := site.(ast.Expr)
	return e
}

// blameEscaper returns the call that made an escaped hole if it is wrong wherever it lands,
// and otherwise the place where it is misused.
func (c *checker) blameEscaper(l eval.Landing, isWrong func(eval.Landing) bool) shape.Site {
	source := l.Piece.Hole.Site
	isRight := func(other eval.Landing) bool { return !isWrong(other) && isIn(other, shape.Path|shape.Key|shape.Value) }
	if shape.Here(source) && !slices.ContainsFunc(c.bySource[source], isRight) {
		return source
	}
	if shape.Here(l.Passed) {
		return l.Passed
	}
	return nearest(l)
}

// escaper returns the call at site if it is a direct call of an escaper of package net/url.
func (c *checker) escaper(site shape.Site) (eval.Call, bool) {
	e, _ := site.(ast.Expr)
	call, ok := c.Resolve(e)
	return call, ok && call.Model() == api.Escapes && c.Row(call.Fun) == call.Row && len(call.Args) == 1 &&
		(call.Row.Name == "url.QueryEscape" || call.Row.Name == "url.PathEscape")
}

// isOnlyUsedAt reports whether all that is done with the value of e is to make the given landings,
// so that changing e changes nothing else.
func (c *checker) isOnlyUsedAt(e ast.Expr, landings []eval.Landing) bool {
	lands := func(use ast.Expr) bool {
		return slices.ContainsFunc(landings, func(l eval.Landing) bool {
			sink, _ := l.Sink.Site.(*ast.CallExpr)
			return l.Operand == use || l.Passed == use || l.Sink.Site == use || sink != nil && slices.Contains(sink.Args, use)
		})
	}
	cursor, ok := c.Cursor(e)
	if !ok {
		return false
	}
	stmt, ok := cursor.Parent().Node().(*ast.AssignStmt)
	if !ok || len(stmt.Lhs) != 1 {
		return lands(e)
	}
	name, _ := stmt.Lhs[0].(*ast.Ident)
	v, _ := c.Info.ObjectOf(name).(*types.Var)
	if v == nil || v.Kind() != types.LocalVar && v.Kind() != types.ParamVar {
		return false
	}
	for _, use := range c.UsesOf(v) {
		if id := use.Node().(*ast.Ident); id.Pos() > stmt.End() && !lands(id) {
			return false
		}
	}
	return true
}

// origin describes where a hole comes from, if the expression at site does not show it.
func origin(h *shape.Hole, site shape.Site) string {
	if h.From == "" || h.Site == site {
		return ""
	}
	return " (from " + h.From + ")"
}

var partNames = map[shape.Part]string{
	shape.Start: "the start of a URL", shape.Base: "the start of a URL", shape.Authority: "the host", shape.Userinfo: "the userinfo",
	shape.Path: "a path", shape.Key: "a query", shape.Value: "a query value", shape.Fragment: "a fragment",
	shape.Opaque: "the body of a URL", shape.Filename: "the file name of a header",
}

// place names the part that a landing is in.
func place(l eval.Landing) string {
	switch {
	case l.Part() == shape.Value && l.Sink.Use == api.Body:
		return "a form value"
	case l.State.Scheme == shape.SchemeNoPlus:
		return "a URL whose scheme has no form encoding"
	}
	return partNames[l.Part()]
}

// isOwnInput reports whether a call gets its own result back, as in a loop.
func isOwnInput(l eval.Landing) bool {
	return l.Piece.Hole.Site == l.Sink.Site && l.Piece.Hole.From == l.Sink.API && !l.Sink.Foreign
}

// isOneOfSeveral reports whether the operand is escaped one way or another, and whatever
// decides that may also decide where it goes: an argument, an index, or a second condition.
func (c *checker) isOneOfSeveral(l eval.Landing) bool {
	e, ok := l.Operand.(ast.Expr)
	h := l.Piece.Hole
	if !ok || len(c.Value(e).Choices()) < 2 || c.Value(e).Find(func(other *shape.Hole) bool { return other.Coding.IsEscaped() && other.Coding != h.Coding }) == nil {
		return false
	}
	_, isVariable := e.(*ast.Ident)
	return !isVariable || slices.ContainsFunc(c.bySource[h.Site], func(other eval.Landing) bool {
		return isIn(other, shape.Path|shape.Value) && other.Part() != l.Part()
	})
}
