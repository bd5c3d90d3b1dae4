package rule

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// show returns the source of a site, short and on one line.
func show(site shape.Site) string {
	const limit = 60
	e, ok := site.(ast.Expr)
	if !ok {
		return "the value"
	}
	text := []rune(strings.Join(strings.Fields(types.ExprString(e)), " "))
	if len(text) > limit {
		return string(text[:limit-3]) + "..."
	}
	return string(text)
}

// A span is part of a literal.
type span struct{ pos, end token.Pos }

// nodes yields the nodes of one type in the files being checked.
func nodes[N ast.Node](c *checker) iter.Seq2[N, inspector.Cursor] {
	return func(yield func(N, inspector.Cursor) bool) {
		for _, file := range c.files {
			for n, cursor := range within[N](file) {
				if !yield(n, cursor) {
					return
				}
			}
		}
	}
}

// within yields the nodes of one type under a cursor.
func within[N ast.Node](top inspector.Cursor) iter.Seq2[N, inspector.Cursor] {
	return func(yield func(N, inspector.Cursor) bool) {
		var kind N
		for cursor := range top.Preorder(kind) {
			if !yield(cursor.Node().(N), cursor) {
				return
			}
		}
	}
}

// calls yields the calls of APIs with one of the given models.
func (c *checker) calls(models ...api.Model) iter.Seq[eval.Call] {
	return func(yield func(eval.Call) bool) {
		for _, call := range c.Calls {
			if slices.Contains(models, call.Model()) && !yield(call) {
				return
			}
		}
	}
}

// declaration returns the top-level declaration around a cursor.
func (c *checker) declaration(cursor inspector.Cursor) inspector.Cursor {
	decl, _ := c.Declaration(cursor.Node().Pos())
	return decl
}

// isPair reports whether x and y are written as a and b, in either order.
func isPair(x, y, a, b ast.Expr) bool {
	left, right, first, second := types.ExprString(x), types.ExprString(y), types.ExprString(a), types.ExprString(b)
	return left == first && right == second || left == second && right == first
}

// sources returns all that e can be, parameters and fields included.
func (c *checker) sources(e ast.Expr) *shape.Shape { return c.Expand(c.Value(e)) }

// holeOf returns a hole that is one whole value of e and matches, or nil.
func (c *checker) holeOf(e ast.Expr, match func(*shape.Hole) bool) *shape.Hole {
	for _, choice := range c.sources(e).Choices() {
		if h := choice.Sole(); h != nil && match(h) {
			return h
		}
	}
	return nil
}

func ofKind(kinds ...shape.Kind) func(*shape.Hole) bool {
	return func(h *shape.Hole) bool { return slices.Contains(kinds, h.Kind) }
}

// isSimple reports whether e can be written twice: it is a name, or a field or getter of one.
func (c *checker) isSimple(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Ident, *ast.BasicLit:
		return true
	case *ast.SelectorExpr:
		return c.isSimple(e.X)
	case *ast.CallExpr:
		return len(e.Args) == 0 && c.Row(e.Fun) != nil && c.isSimple(e.Fun)
	}
	return false
}

// spanIn returns where text[from:to] of a constant is written, if it is a literal that spells it plainly.
func spanIn(site shape.Site, text string, from, to int) (span, bool) {
	literal, ok := site.(*ast.BasicLit)
	if !ok || strings.Count(literal.Value, text[from:to]) != strings.Count(text, text[from:to]) {
		return span{}, false
	}
	// The same occurrence in the source as in the value.
	at := -1
	for range strings.Count(text[:from], text[from:to]) + 1 {
		at += 1 + strings.Index(literal.Value[at+1:], text[from:to])
	}
	pos := literal.Pos() + token.Pos(at)
	return span{pos, pos + token.Pos(to-from)}, !strings.Contains(literal.Value, "\n")
}
