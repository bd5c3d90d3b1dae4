package rule

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/hint"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

var wrongEncoder = &Rule{
	Name:    "wrong-encoder",
	Summary: "HTML escaping or a partial home-made encoder stands in for percent-encoding",
	Why: "HTML escaping writes `&amp;`, which still holds the `&` that ends a query value. Replacing a space with `%20` " +
		"leaves `&`, `#` and `%` as they were. A home-made encoder that prints `%` and unpadded hex turns a line feed " +
		"into `%A`, and one that prints a rune instead of its bytes turns `€` into `%20AC`.\n\n" +
		"`-strict` adds HTML escaping in a path, and encoders there that leave spaces alone.",
	Bad: `func search(term string) (*http.Response, error) {
	return http.Get("https://example.com/search?q=" + strings.ReplaceAll(term, " ", "%20"))
}`,
	Good: `func search(term string) (*http.Response, error) {
	return http.Get("https://example.com/search?q=" + url.QueryEscape(term))
}`,
	check: checkWrongEncoder,
}

func checkWrongEncoder(c *checker) {
	for l, h := range c.holesIn(shape.Path | shape.Value) {
		if h.Coding != shape.HalfEscaped && h.Coding != shape.HTMLEscaped || h.Doubt || h.Kind != shape.KindText || l.Operand == shape.Elsewhere {
			continue
		}
		result, how := witness(samplesOf(h, "&#+"), readValue), forQuery
		if l.Part() == shape.Path {
			result, how = witness(samplesOf(h, "?#"), readPath), forPath
		}
		if h.Coding == shape.HTMLEscaped && l.Part() == shape.Path {
			result = witness([]string{"a?b"}, readPath)
		}
		if site := c.blameValue(l); site != nil && result != "" && (l.Part() != shape.Path || !isNamed(hint.IsRoute, site)) {
			c.report(site, "%s is only encoded by %s, so %s; use %s", show(site), h.From, result, how.title).along(l).
				strictIf(l.Part() == shape.Path && h.Bytes.Has(' ')) // one that leaves spaces is meant for text that has none
		}
	}
	for call := range c.calls(api.Sprintf, api.Fprintf) {
		c.checkHexDirectives(call)
	}
	for call := range c.calls(api.FormatInt) {
		if base := c.Info.Types[call.Arg(1)].Value; base != nil && base.String() == "16" && c.followsPercent(call.Cursor) {
			c.report(call, `%s is not padded to two digits, so "\n" is written as "%%a"; print each byte with "%%%%%%02X"`, show(call.CallExpr))
		}
	}
}

// checkHexDirectives looks at the verb after "%%", as in "%%%x".
func (c *checker) checkHexDirectives(call eval.Call) {
	index, _ := eval.FormatIndex(call.Sig)
	format, _ := c.Constant(call.Arg(index))
	for d := range eval.Directives(format, 0) {
		arg := call.Arg(index + 1 + d.Arg)
		if d.Verb != 'x' && d.Verb != 'X' || arg == nil || !strings.HasSuffix(format[:d.Start], "%%") || c.Info.TypeOf(arg) == nil {
			continue
		}
		basic, ok := c.Info.TypeOf(arg).Underlying().(*types.Basic)
		switch {
		case !ok || basic.Info()&types.IsInteger == 0:
		case d.End-d.Start == len("%x"):
			c.report(arg, `%s is not padded to two digits, so "\n" is written as "%%a"; use "%%%%%%02X"`, show(arg))
		case basic.Kind() == types.Rune && c.isUnboundedRune(arg):
			c.report(arg, `%s is a rune, not a byte, so "€" is written as "%%20AC"; encode each byte of it`, show(arg))
		}
	}
}

// isUnboundedRune reports whether e ranges over a string, and nothing near it picks out ASCII.
func (c *checker) isUnboundedRune(e ast.Expr) bool {
	def := c.Def(e).Origin()
	cursor, ok := c.Cursor(e)
	if def == nil || def.Kind != flow.RangeValue || !ok {
		return false
	}
	// Only a default branch takes every rune that is left.
	for enclosing := range cursor.Enclosing() {
		switch parent := enclosing.Parent().Node().(type) {
		case *ast.CaseClause:
			return parent.List == nil && !c.boundsRunes(enclosing)
		case *ast.IfStmt:
			return parent.Else == enclosing.Node() && !c.boundsRunes(enclosing)
		}
	}
	return !c.boundsRunes(cursor)
}

func (c *checker) boundsRunes(near inspector.Cursor) bool {
	for comparison := range within[*ast.BinaryExpr](c.declaration(near)) {
		if bound := c.Info.Types[comparison.Y].Value; bound != nil && slices.Contains([]string{"126", "127", "128", "255", "256"}, bound.String()) {
			return true
		}
	}
	return false
}

// followsPercent reports whether the text at cursor is written right after a lone "%".
func (c *checker) followsPercent(cursor inspector.Cursor) bool {
	for {
		parent := cursor.Parent()
		var before ast.Node
		switch n := parent.Node().(type) {
		case *ast.CallExpr:
			if call, _ := c.Resolve(n); call.Model() == api.Same || call.Model() == api.Write {
				cursor = parent
				continue
			}
		case *ast.BinaryExpr:
			before = n.X
		case *ast.ExprStmt:
			if earlier, ok := parent.PrevSibling(); ok {
				before = earlier.Node()
			}
		}
		if stmt, ok := before.(*ast.ExprStmt); ok {
			if call, _ := c.Resolve(stmt.X); call.Model() == api.Write && len(call.Args) > 0 {
				before = call.Args[len(call.Args)-1]
			}
		}
		e, _ := before.(ast.Expr)
		text, _ := c.Constant(e)
		return text == "%"
	}
}
