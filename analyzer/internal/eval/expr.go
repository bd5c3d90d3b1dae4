package eval

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/hint"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

type valueKey struct {
	expr   ast.Expr
	result int
}

var digits = shape.Traits{Coding: shape.Plain, Bytes: shape.Digits}

// Value returns the text of e, or the text that package fmt would print for it.
func (p *Package) Value(e ast.Expr) *shape.Shape { return p.result(e, 0) }

func (p *Package) result(e ast.Expr, result int) *shape.Shape {
	key := valueKey{e, result}
	value := p.values[key]
	if value == nil {
		value = p.typed(e, result)
		p.values[key] = value
	}
	return value
}

// typed settles what the type alone can settle.
func (p *Package) typed(e ast.Expr, result int) *shape.Shape {
	tv := p.Info.Types[e]
	t := tv.Type
	if t == nil {
		t = p.Info.TypeOf(e)
	}
	if tuple, ok := t.(*types.Tuple); ok && result < tuple.Len() {
		t = tuple.At(result).Type()
	}
	if t == nil {
		return shape.Doubtful(e)
	}
	if text, ok := p.Constant(e); ok && IsString(t) {
		return shape.Text(text, e)
	}
	if named := api.Named(t); named != nil {
		if row := p.table.Lookup(named.Obj()); row != nil && row.Gives != nil {
			return shape.Of(*row.Gives, e)
		}
	}
	switch {
	case tv.IsNil():
		return shape.Empty
	case api.IsType(t, "net/url", "Values"):
		return shape.Of(api.Decoded, e)
	case p.isEnum(t):
		return p.trace(e, result).Apply(shape.Edit{Verb: shape.Check})
	case carriesText(t):
		return p.trace(e, result)
	}
	return p.printed(e, result, t)
}

// printed returns what %v prints for a value that is not text.
func (p *Package) printed(e ast.Expr, result int, t types.Type) *shape.Shape {
	switch method := stringMethod(t); {
	case method != nil:
		return p.callMethod(method, e)
	case isBasic(t, types.IsInteger|types.IsBoolean):
		return shape.Of(digits, e)
	case types.IsInterface(t):
		return p.trace(e, result)
	}
	return shape.Doubtful(e)
}

// callMethod returns the result of a String or Error method that is called implicitly.
func (p *Package) callMethod(method *types.Func, receiver ast.Expr) *shape.Shape {
	if method.Name() == "Error" {
		return shape.Of(shape.Traits{Coding: shape.Plain, Bytes: shape.AnyByte}, receiver)
	}
	if row := p.table.Lookup(method); row != nil && row.Gives != nil {
		return shape.Of(*row.Gives, receiver)
	}
	var value *shape.Shape
	if fn := p.byObject[method]; fn != nil {
		value = p.returns(fn, 0)
	} else if value = p.Imported(method).result(0, receiver); value == nil {
		return shape.Doubtful(receiver)
	}
	// Only the coding matters: what a type prints of its fields is seldom free text.
	return value.Fill(func(*shape.Hole) *shape.Shape { return shape.Doubtful(receiver) }).Apply(shape.Edit{Verb: shape.Suspect})
}

// trace follows e to where its value comes from.
func (p *Package) trace(e ast.Expr, result int) *shape.Shape {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return p.trace(e.X, result)
	case *ast.Ident, *ast.SelectorExpr:
		return hinted(p.variable(e), hint.Name(e))
	case *ast.StarExpr:
		return p.Value(e.X)
	case *ast.TypeAssertExpr:
		if h := p.Value(e.X).Sole(); h != nil && h.Slot == 0 && h.Doubt && IsString(p.Info.TypeOf(e.Type)) {
			return shape.Any(e) // the doubt was that it might be a number
		}
		return p.Value(e.X)
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return p.Value(e.X)
		}
	case *ast.BinaryExpr:
		return p.concatenation(e)
	case *ast.IndexExpr:
		return hinted(p.indexed(e), hint.Name(e))
	case *ast.SliceExpr:
		return p.sliced(e)
	case *ast.CompositeLit:
		return p.literal(e)
	case *ast.CallExpr:
		return p.call(e, result)
	}
	return shape.Any(e)
}

// hinted lets a name say that an unknown value is URL text, or is already encoded.
func hinted(value *shape.Shape, name string) *shape.Shape {
	const fewHoles = 8
	if value.Weight() > fewHoles || value.HasText("/") || value.Find(isUnhinted) == nil {
		return value
	}
	switch {
	case hint.IsURL(name):
		return value.MapHoles(func(h *shape.Hole) { h.Hinted = true })
	case hint.IsEncoded(name) && value.Find(func(h *shape.Hole) bool { return h.Coding != shape.Unknown }) == nil:
		return value.Apply(shape.Edit{Verb: shape.Suspect})
	}
	return value
}

func isUnhinted(h *shape.Hole) bool { return !h.Hinted && !h.Coding.IsEscaped() }

func (p *Package) concatenation(e *ast.BinaryExpr) *shape.Shape {
	left := p.Value(e.X)
	if _, isChain := e.X.(*ast.BinaryExpr); !isChain {
		left = shape.Append(shape.Empty, left, e.X)
	}
	return shape.Append(left, p.Value(e.Y), e.Y)
}

func (p *Package) literal(e *ast.CompositeLit) *shape.Shape {
	t := p.Info.TypeOf(e)
	if !isList(t) && len(e.Elts) > 0 {
		return shape.Doubtful(e)
	}
	list := shape.Empty
	for _, element := range e.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			element = pair.Value
		}
		list = shape.Concat(list, shape.Item(p.Value(element), element))
	}
	return list
}

var anyElement = shape.Edit{Verb: shape.Element}

func (p *Package) indexed(e *ast.IndexExpr) *shape.Shape {
	if !isList(p.Info.TypeOf(e.X)) {
		return shape.Any(e)
	}
	// strings.Split(s, sep)[0], and the other half of a split in two.
	source, _ := p.Source(e.X)
	if c, ok := p.Resolve(source); ok && c.Model() == api.Split && len(c.Args) > 1 {
		sep, isConstant := p.Constant(c.Args[1])
		if at := p.Info.Types[e.Index].Value; isConstant && at != nil && (at.String() == "0" || sep != "/" || len(c.Args) > 2) {
			if verb, ok := map[string]shape.Verb{"0": shape.Before, "1": shape.After}[at.String()]; ok {
				return p.Value(c.Args[0]).Apply(shape.Edit{Verb: verb, Old: sep})
			}
		}
	}
	element := p.Value(e.X).Apply(anyElement)
	// Under other keys, a map may hold values of quite another kind.
	if _, isMap := p.Info.TypeOf(e.X).Underlying().(*types.Map); isMap && p.Info.Types[e.Index].Value != nil {
		if h := element.Sole(); h != nil && h.Slot != 0 && isShared(p.slots[h.Slot-1].v) {
			return shape.Any(e)
		} else if len(element.Choices()) > 1 {
			return shape.Doubtful(e)
		}
	}
	return element
}

func (p *Package) sliced(e *ast.SliceExpr) *shape.Shape {
	value := p.Value(e.X)
	if isList(p.Info.TypeOf(e.X)) {
		return value
	}
	if e.Low != nil && e.High != nil && p.Info.Types[e.Low].Value == nil && !IsString(p.Info.TypeOf(e.X)) {
		return shape.Doubtful(e) // a few bytes that a hand-written scanner has picked
	}
	if e.High != nil {
		value = value.Apply(p.cutAt(e.High, shape.Before))
	}
	if e.Low != nil {
		value = value.Apply(p.cutAt(e.Low, shape.After))
	}
	return value
}

// cutAt recognises i and i+1 in s[:i] and s[i+1:], where i := strings.Index(s, sep).
func (p *Package) cutAt(offset ast.Expr, verb shape.Verb) shape.Edit {
	if sum, ok := ast.Unparen(offset).(*ast.BinaryExpr); ok {
		offset = sum.X
	} else if verb == shape.After {
		return shape.Edit{Verb: shape.Slice} // s[i:] keeps the separator
	}
	source, _ := p.Source(offset)
	if c, ok := p.Resolve(source); ok && c.Model() == api.Index && len(c.Args) > 1 {
		if sep, ok := p.Constant(c.Args[1]); ok {
			return shape.Edit{Verb: verb, Old: sep}
		}
	}
	return shape.Edit{Verb: shape.Slice}
}
