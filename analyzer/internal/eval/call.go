package eval

import (
	"go/ast"
	"go/types"
	"net/textproto"
	"slices"

	"github.com/urllint/urllint/analyzer/internal/hint"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

func (p *Package) call(e *ast.CallExpr, result int) *shape.Shape {
	c, ok := p.Resolve(e)
	if !ok {
		return p.conversionOrBuiltin(e)
	}
	var value *shape.Shape
	switch {
	case c.Row != nil:
		value = p.modelled(c, result)
	case c.function != nil:
		value = p.instantiate(c.function, c, result)
	case c.callee != nil:
		value = shape.Either(p.summarised(c, result), p.assignedResults(c, result))
	}
	if value == nil {
		value = p.unknown(c)
	}
	if c.Row == nil {
		value = hinted(value, hint.Name(e.Fun))
	}
	return value
}

// summarised returns the result of a function of another package, or of an interface method.
func (p *Package) summarised(c Call, result int) *shape.Shape {
	var all *shape.Shape
	if stored := p.Imported(c.callee).result(result, c.CallExpr); stored != nil {
		all = stored.Fill(func(h *shape.Hole) *shape.Shape { return p.passed(c, storedIndex(h.Slot), h.Formats) })
	}
	if isAbstract(c.callee) {
		for _, fn := range p.implementations(c.callee.(*types.Func)) {
			all = shape.Either(all, p.instantiate(fn, c, result))
		}
	}
	return all
}

// assignedResults returns the results of the functions that a parameter or field of function type is set to, or nil.
func (p *Package) assignedResults(c Call, result int) *shape.Shape {
	v, _ := c.callee.(*types.Var)
	var all *shape.Shape
	for _, w := range p.writes[v] {
		fn := p.byObject[p.objectOf(w.Value)]
		if literal, ok := w.Value.(*ast.FuncLit); ok {
			fn = p.byLiteral[literal]
		}
		if fn != nil && fn.sig.Recv() == nil && !p.InTest(w.Value.Pos()) {
			all = shape.Either(all, p.instantiate(fn, c, result))
		}
	}
	return all
}

// unknown returns the result of a function of which nothing is known.
func (p *Package) unknown(c Call) *shape.Shape {
	if c.receiver != nil && hint.Name(c.Fun) == "String" {
		return shape.Doubtful(c.CallExpr) // an identifier or an enumeration, as a rule
	}
	if v, ok := c.callee.(*types.Var); ok && v.Kind() == types.ParamVar || slices.ContainsFunc(c.Args, p.isHandler) {
		return shape.Doubtful(c.CallExpr) // a function that is passed around may be an escaper
	}
	for _, arg := range c.Args {
		if carriesText(p.Info.TypeOf(arg)) && p.Value(arg).Find(func(h *shape.Hole) bool { return h.Coding.IsEncoded() }) != nil {
			return shape.Doubtful(c.CallExpr)
		}
	}
	return shape.Any(c.CallExpr)
}

func (p *Package) conversionOrBuiltin(e *ast.CallExpr) *shape.Shape {
	if len(e.Args) == 0 {
		return shape.Doubtful(e)
	}
	if p.Info.Types[e.Fun].IsType() {
		if carriesText(p.Info.TypeOf(e.Args[0])) {
			return p.Value(e.Args[0])
		}
		return shape.Doubtful(e)
	}
	switch hint.Name(e.Fun) {
	case "make":
		return shape.Empty
	case "new":
		if p.Info.Types[e.Args[0]].IsType() {
			return shape.Empty
		}
		return p.Value(e.Args[0])
	case "append":
		return p.appended(e)
	}
	return shape.Doubtful(e)
}

func (p *Package) appended(e *ast.CallExpr) *shape.Shape {
	all := p.Value(e.Args[0])
	isBytes := isText(p.Info.TypeOf(e))
	for _, arg := range e.Args[1:] {
		text, isConstant := p.Constant(arg)
		switch {
		case isBytes && isConstant:
			all = shape.Concat(all, shape.Text(text, arg))
		case isBytes && e.Ellipsis.IsValid():
			all = shape.Append(all, p.Value(arg), arg)
		case isBytes:
			all = shape.Concat(all, shape.Doubtful(arg))
		case e.Ellipsis.IsValid():
			all = shape.Concat(all, p.Value(arg))
		default:
			all = shape.Concat(all, shape.Item(p.Value(arg), arg))
		}
	}
	return all
}

// headerName returns the header that a call names in its first argument, in canonical form.
func (p *Package) headerName(c Call) string {
	name, _ := p.Constant(c.Arg(0))
	return textproto.CanonicalMIMEHeaderKey(name)
}
