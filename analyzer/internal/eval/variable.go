package eval

import (
	"go/ast"
	"go/types"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

func (p *Package) variable(e ast.Expr) *shape.Shape {
	def := p.Def(e)
	if def == nil {
		return p.initial(e)
	}
	value := p.defined(def)
	isEarlierRead := func(h *shape.Hole) bool {
		read, ok := h.Site.(*ast.SelectorExpr)
		return ok && read != e && p.objectOf(read) == p.objectOf(e) && h.Inner == nil
	}
	if _, isField := e.(*ast.SelectorExpr); isField && !value.HasText("/") && value.Find(isEarlierRead) != nil {
		// The field was only tested before, and is read here.
		return value.MapHoles(func(h *shape.Hole) {
			if isEarlierRead(h) {
				h.Site = e
			}
		})
	}
	return value
}

// initial returns the value that a variable or field has when the function does not set it.
func (p *Package) initial(e ast.Expr) *shape.Shape {
	v, ok := p.objectOf(e).(*types.Var)
	if !ok || isBuffer(v.Type()) {
		return shape.Doubtful(e)
	}
	if row := p.table.Lookup(v); row != nil && row.Gives != nil {
		traits := *row.Gives
		traits.Request = traits.Request || p.isOfRequest(e)
		return shape.Of(traits, e)
	}
	if v.IsField() {
		if value := p.fieldOfLiteral(e, v); value != nil {
			return p.Value(value)
		}
		if prefix := p.queryPrefix(v, e); prefix != nil {
			return prefix
		}
	} else if isShared(v) {
		if value := p.global(v, e); value != nil {
			return value
		}
	}
	s := p.slotOf[v]
	if s == nil {
		if !isShared(v) {
			return shape.Doubtful(e)
		}
		s = p.newSlot(v)
	}
	return s.hole(e)
}

// isOfRequest reports whether e is a field of the URL of an *http.Request.
func (p *Package) isOfRequest(e ast.Expr) bool {
	field, ok := ast.Unparen(e).(*ast.SelectorExpr)
	if !ok {
		return false
	}
	source, _ := p.Source(field.X)
	if copied, ok := source.(*ast.StarExpr); ok {
		source = copied.X
	}
	owner, ok := source.(*ast.SelectorExpr)
	return ok && api.IsType(p.Info.TypeOf(owner.X), "net/http", "Request")
}

// fieldOfLiteral returns the value of x.f after x := T{f: value}, or nil.
func (p *Package) fieldOfLiteral(e ast.Expr, field *types.Var) ast.Expr {
	selector, ok := ast.Unparen(e).(*ast.SelectorExpr)
	if !ok {
		return nil
	}
	def := p.Def(selector.X).Origin()
	if def == nil || def.Kind != flow.Assign {
		return nil
	}
	source := def.Expr
	if address, ok := source.(*ast.UnaryExpr); ok {
		source = address.X
	}
	for _, w := range p.writes[field] {
		if w.Cursor.Node() == source {
			return w.Value
		}
	}
	return nil
}

// global returns the value of a package variable that is set only once, or nil.
func (p *Package) global(v *types.Var, use ast.Expr) *shape.Shape {
	if v.Pkg() != p.Types {
		return p.Imported(v).result(0, use)
	}
	only := p.onlyWrite(v)
	if only == nil {
		return nil
	}
	return p.initialiser(only, use)
}

// queryPrefix returns the value of a private field that is set in one place, if it ends inside a query.
// Other fields stay slots, and what follows them is taken to follow a base or a path.
func (p *Package) queryPrefix(field *types.Var, use ast.Expr) *shape.Shape {
	if writes := p.writes[field]; len(writes) == 1 && p.private[field] && !p.addressed[field] && writes[0].Result == 0 && IsString(field.Type()) {
		if value := p.initialiser(writes[0].Value, use); value.HasQuery() {
			return value
		}
	}
	return nil
}

func (p *Package) initialiser(e, use ast.Expr) *shape.Shape {
	if key := (valueKey{e, 0}); p.values[key] == nil {
		p.values[key] = shape.Doubtful(use) // what a cycle sees
		p.values[key] = p.typed(e, 0)
	}
	return p.Value(e)
}

func (p *Package) defined(def *flow.Def) *shape.Shape {
	value := p.defs[def]
	if value == nil {
		value = p.follow(def)
		p.defs[def] = value
	}
	return value
}

func (p *Package) follow(def *flow.Def) *shape.Shape {
	switch def.Kind {
	case flow.Entry:
		return p.initial(def.Place)
	case flow.Zero:
		return shape.Empty
	case flow.Assign:
		return p.assigned(def)
	case flow.Append:
		return shape.Append(shape.Append(shape.Empty, p.defined(def.Prev), def.Place), p.Value(def.Expr), def.Expr)
	case flow.Element:
		return shape.Concat(p.withoutOverwritten(def), shape.Item(p.result(def.Expr, max(def.Index, 0)), def.Expr))
	case flow.RangeKey, flow.RangeValue:
		return p.ranged(def)
	case flow.Call:
		return p.written(def)
	case flow.Merge:
		return shape.Either(p.defined(def.Prev), p.defined(def.Other))
	case flow.Loop:
		return p.looped(def)
	case flow.Equal:
		text, _ := p.Constant(def.Expr)
		return shape.Text(text, nil)
	}
	return p.tested(def)
}

func (p *Package) assigned(def *flow.Def) *shape.Shape {
	if t := p.Info.TypeOf(def.Place); t != nil && !carriesText(t) && !types.IsInterface(t) {
		return p.trace(def.Expr, max(def.Index, 0)) // a carrier, such as a base64 alphabet
	}
	return p.result(def.Expr, max(def.Index, 0))
}

// withoutOverwritten returns the list that x[k] = v adds to. With a variable k it is taken to
// replace every element, as "for i := range x { x[i] = escape(x[i]) }" does.
func (p *Package) withoutOverwritten(def *flow.Def) *shape.Shape {
	if p.Info.Types[def.Key].Value == nil {
		return shape.Empty
	}
	return p.defined(def.Prev)
}

func (p *Package) looped(def *flow.Def) *shape.Shape {
	start := p.defined(def.Prev)
	if def.Other == nil {
		return start
	}
	p.defs[def] = start // one turn is evaluated from the value before the loop
	next := p.defined(def.Other)
	if start != shape.Empty && isList(p.Info.TypeOf(def.Place)) && next.HasEscaped() && !start.HasEscaped() && next.Form != shape.FormConcat {
		return shape.Repeat(next) // every element was replaced
	}
	return shape.Loop(start, next)
}

func (p *Package) ranged(def *flow.Def) *shape.Shape {
	t := p.Info.TypeOf(def.Expr)
	switch {
	case !isList(t):
		return shape.Doubtful(def.Place)
	case def.Kind == flow.RangeValue || api.IsType(t, "iter", "Seq"):
		return p.Value(def.Expr).Apply(anyElement)
	case api.IsType(t, "net/url", "Values"):
		return shape.Of(api.Decoded, def.Place)
	}
	return shape.Any(def.Place)
}

// written returns a variable after a call that could change it.
func (p *Package) written(def *flow.Def) *shape.Shape {
	before := p.defined(def.Prev)
	if !isBuffer(p.Info.TypeOf(def.Place)) {
		if c, _ := p.Resolve(def.Expr); c.function != nil || before.HasEscaped() || before.HasText("/?") {
			return shape.Doubtful(def.Place)
		}
		return shape.Any(def.Place)
	}
	c, _ := p.Resolve(def.Expr)
	switch {
	case c.Model() == api.Reset:
		return shape.Empty
	case c.Model() >= api.Write && c.Model() <= api.Fprint:
		return shape.Concat(before, p.output(c))
	case c.receiver == def.Place:
		return before
	}
	return shape.Concat(before, shape.Doubtful(def.Expr))
}

// output returns what a call writes to a buffer.
func (p *Package) output(c Call) *shape.Shape {
	first := c.Row.Arg + 1
	arg := c.Arg(first)
	switch {
	case arg == nil:
		return shape.Empty
	case c.Model() == api.Fprintf:
		return p.sprintf(c, first, shape.Formatting{})
	case c.Model() == api.Fprint:
		return p.sprint(c.Args[first:])
	}
	if text, ok := p.Constant(arg); ok {
		return shape.Text(text, arg)
	}
	if !isText(p.Info.TypeOf(arg)) {
		return shape.Doubtful(arg) // one byte, which the code around has picked
	}
	return shape.Label(shape.FormOperand, p.Value(arg), arg)
}
