package solve

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"sort"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// lookup leads from syntax to what the engine made of it.
type lookup struct {
	byStart []*eval.Function
	outer   map[*eval.Function]*eval.Function
}

// FunctionAt returns the innermost function or initialiser at pos, or nil.
func (p *Package) FunctionAt(pos token.Pos) *eval.Function {
	if p.outer == nil {
		p.sortFunctions()
	}
	i := sort.Search(len(p.byStart), func(i int) bool { return p.byStart[i].Graph.Syntax.Pos() > pos })
	if i == 0 {
		return nil
	}
	return p.around(p.byStart[i-1], pos)
}

func (p *Package) around(fn *eval.Function, pos token.Pos) *eval.Function {
	for fn != nil && fn.Graph.Syntax.End() <= pos {
		fn = p.outer[fn]
	}
	return fn
}

func (p *Package) sortFunctions() {
	p.byStart = p.Declared()
	slices.SortFunc(p.byStart, func(a, b *eval.Function) int { return cmp.Compare(a.Graph.Syntax.Pos(), b.Graph.Syntax.Pos()) })
	p.outer = map[*eval.Function]*eval.Function{}
	for i := 1; i < len(p.byStart); i++ {
		if outer := p.around(p.byStart[i-1], p.byStart[i].Graph.Syntax.Pos()); outer != nil {
			p.outer[p.byStart[i]] = outer
		}
	}
}

// Node returns the node of an expression and its function, or nil if it is never evaluated.
func (p *Package) Node(e ast.Expr) (*flow.Node, *eval.Function) {
	if e == nil {
		return nil, nil
	}
	for fn := p.FunctionAt(e.Pos()); fn != nil; fn = p.outer[fn] { // func() {...}() starts where its literal does
		if n := fn.Graph.At(e); n != nil {
			return n, fn
		}
	}
	return nil, nil
}

// Text returns the strings that e can be, in terms of its function's slots.
func (p *Package) Text(e ast.Expr) *shape.Shape {
	if value := p.Info.Types[e].Value; value != nil && value.Kind() == constant.String {
		return shape.Text(constant.StringVal(value), e)
	}
	if n, fn := p.Node(e); n != nil {
		return fn.Text(n)
	}
	return shape.Untraced(e)
}

// Declared returns the functions and initialisers of the files that have been solved, literals included.
func (p *Package) Declared() []*eval.Function {
	return slices.DeleteFunc(slices.Clone(p.Functions), func(fn *eval.Function) bool { return fn.Graph == nil })
}

// Formats reports whether a function always reads its format parameter as one, and whether that is known.
func (p *Package) Formats(callee *types.Func) (formats, isKnown bool) {
	fn := p.FunctionOf(callee)
	if fn == nil || len(fn.Inputs) < 2 {
		return false, false
	}
	format := fn.Inputs[len(fn.Inputs)-2]
	formats = slices.ContainsFunc(p.byRoot[format.Root], func(r *route) bool { return r.Sink.Use == api.Format })
	return formats, formats || format.Fate&(api.Leaves|api.Logged) == 0
}
