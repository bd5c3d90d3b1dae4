package eval

import (
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/hint"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// tested returns a value after a condition on it has held or failed.
func (p *Package) tested(def *flow.Def) *shape.Shape {
	value := p.defined(def.Prev)
	if value.TooLarge() {
		return value
	}
	passed := def.Kind == flow.Passed
	c, isCall := p.Resolve(def.Expr)
	var text string
	if isCall && len(c.Args) == 2 && c.Args[0] == def.Place {
		text, _ = p.Constant(c.Args[1])
	}
	switch model := c.Model(); {
	case isCall && isCheck(c, passed), !isCall && passed && hint.Name(def.Expr) != "len":
		return value.Apply(shape.Edit{Verb: shape.Check})
	case !passed && (model == api.ContainsAny || model == api.Contains && len(text) == 1):
		return value.Apply(shape.Edit{Verb: shape.Exclude, Old: text})
	case passed && (model == api.HasPrefix || model == api.Contains) && strings.Contains(text, "://"):
		return value.Apply(shape.Edit{Verb: shape.ProveURL})
	}
	return value
}

// isCheck reports whether a call, with this outcome, may rule out any byte of its arguments.
func isCheck(c Call, passed bool) bool {
	switch c.Model() {
	case api.Validates, api.Captures:
		return true
	case api.EqualFold, api.ParsesTime, api.Same:
		return passed
	}
	return c.Row == nil && isValidator(c)
}

// isValidator reports whether a call can only be there to judge its argument.
func isValidator(c Call) bool {
	results := c.Sig.Results()
	if hint.IsValidator(hint.Name(c.Fun)) {
		return true
	}
	return results.Len() == 1 && len(c.Args) == 1 && c.receiver == nil &&
		(isError(results.At(0).Type()) || isBasic(results.At(0).Type(), types.IsBoolean))
}

// isOptional reports whether a flag, or a look for "%", decides if the code at cursor runs.
// Whoever supplies the text may then have set that flag to suit it.
func (p *Package) isOptional(cursor inspector.Cursor) bool {
	for ; cursor.Node() != nil; cursor = cursor.Parent() {
		switch n := cursor.Node().(type) {
		case *ast.FuncDecl, *ast.FuncLit:
			return false
		case *ast.IfStmt:
			if p.isFlag(n.Cond) {
				return true
			}
		}
		const fewStatements = 8
		earlier, ok := cursor.PrevSibling()
		for n := 0; ok && n < fewStatements; n++ {
			if exit, isIf := earlier.Node().(*ast.IfStmt); isIf && endsInReturn(exit.Body) && p.isFlag(exit.Cond) {
				return true
			}
			earlier, ok = earlier.PrevSibling()
		}
	}
	return false
}

func endsInReturn(block *ast.BlockStmt) bool {
	if len(block.List) == 0 {
		return false
	}
	_, ok := block.List[len(block.List)-1].(*ast.ReturnStmt)
	return ok
}

func (p *Package) isFlag(cond ast.Expr) bool {
	switch e := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		return p.isFlag(e.X)
	case *ast.BinaryExpr:
		return p.isFlag(e.X) || p.isFlag(e.Y)
	case *ast.CallExpr:
		c, _ := p.Resolve(e)
		if c.Model() == api.Contains && len(e.Args) == 2 {
			text, _ := p.Constant(e.Args[1])
			return strings.HasPrefix(text, "%")
		}
		return c.Row == nil && hint.IsEncoded(hint.Name(e.Fun))
	case *ast.Ident, *ast.SelectorExpr:
		if row := p.Row(e); row != nil {
			return row.Name == api.RawPath
		}
		_, result := p.Source(e)
		return isBasic(p.Info.TypeOf(e), types.IsBoolean) && result == 0 // not the ok of "v, ok :="
	}
	return false
}
