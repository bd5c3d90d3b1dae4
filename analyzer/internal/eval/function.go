package eval

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/hint"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// A function is a declaration or a literal with a body in this package.
type function struct {
	object  types.Object // nil for a literal that no variable holds
	sig     *types.Signature
	cursor  inspector.Cursor
	calls   []Call
	list    ast.Expr // the list on whose elements a literal is called
	results []*shape.Shape
}

func (p *Package) declare(obj types.Object, sig *types.Signature, cursor inspector.Cursor) *function {
	fn := &function{object: obj, sig: sig, cursor: cursor}
	p.functions = append(p.functions, fn)
	for i := api.Receiver; i < sig.Params().Len(); i++ {
		if v := parameter(sig, i); v != nil && !isBasic(v.Type(), types.IsNumeric|types.IsBoolean) {
			p.newSlot(v).function, p.slotOf[v].index = fn, i
		}
	}
	return fn
}

func parameter(sig *types.Signature, index int) *types.Var {
	if index == api.Receiver {
		return sig.Recv()
	}
	return sig.Params().At(index)
}

// bindLiterals names each function literal after the variable that holds it and nothing else.
func (p *Package) bindLiterals(writes []Write) {
	for _, w := range writes {
		if literal, ok := w.Value.(*ast.FuncLit); ok && p.onlyWrite(w.Var) == w.Value && p.byLiteral[literal] != nil {
			p.byObject[w.Var] = p.byLiteral[literal]
			p.byObject[w.Var].object = w.Var
		}
	}
}

// isOpen reports whether fn can be called from somewhere that is out of sight.
func (p *Package) isOpen(fn *function) bool {
	if len(fn.calls) == 0 {
		return fn.list == nil
	}
	if fn.object == nil {
		return false
	}
	if p.mentions == nil {
		p.countMentions()
	}
	return p.isPublic(fn.object) || p.mentions[fn.object] > len(fn.calls)
}

func (p *Package) countMentions() {
	p.mentions = map[types.Object]int{}
	for name, obj := range p.Info.Uses {
		if fn, ok := obj.(*types.Func); ok {
			obj = fn.Origin()
		}
		if obj.Pkg() == p.Types && p.byObject[obj] != nil && !p.InTest(name.Pos()) {
			p.mentions[obj]++
		}
	}
}

// returns gives one result of fn, in terms of its parameters.
func (p *Package) returns(fn *function, result int) *shape.Shape {
	if result >= fn.sig.Results().Len() {
		return shape.Doubtful(nil)
	}
	if fn.results == nil {
		fn.results = make([]*shape.Shape, fn.sig.Results().Len())
	}
	if fn.results[result] == nil {
		fn.results[result] = shape.Doubtful(nil) // what a recursive call sees
		if p.isEncoder(fn) {
			fn.results[result] = shape.Of(api.Escaped(shape.Escaped, fn.object.Name()), nil)
		} else if all := p.returned(fn, result); all != nil {
			fn.results[result] = all.Bounded()
		}
	}
	return fn.results[result]
}

func (p *Package) returned(fn *function, result int) *shape.Shape {
	var all *shape.Shape
	fn.cursor.Inspect([]ast.Node{(*ast.FuncLit)(nil), (*ast.ReturnStmt)(nil)}, func(cursor inspector.Cursor) bool {
		stmt, ok := cursor.Node().(*ast.ReturnStmt)
		if !ok {
			return cursor == fn.cursor
		}
		var value *shape.Shape
		switch n := len(stmt.Results); {
		case n == 0:
			if defs := p.graph(stmt).Results(stmt); result < len(defs) {
				value = p.defined(defs[result])
			}
		case n == fn.sig.Results().Len():
			value = p.Value(stmt.Results[result])
		default:
			value = p.result(stmt.Results[0], result)
		}
		// The "" that goes with an error or a false is not a value that anyone uses.
		if value != shape.Empty || fn.sig.Results().Len() == 1 {
			all = shape.Either(all, value)
		}
		return false
	})
	return all
}

// isEncoder reports whether fn is a home-made escaper: it loops, and writes "%" and hex digits.
func (p *Package) isEncoder(fn *function) bool {
	if fn.object == nil || fn.sig.Results().Len() != 1 || !isText(fn.sig.Results().At(0).Type()) {
		return false
	}
	var loops, percent, hex bool
	for cursor := range fn.cursor.Preorder((*ast.ForStmt)(nil), (*ast.RangeStmt)(nil), (*ast.BasicLit)(nil)) {
		literal, ok := cursor.Node().(*ast.BasicLit)
		if !ok {
			loops = true
		} else if literal.Kind == token.STRING || literal.Kind == token.CHAR {
			text := strings.ToLower(literal.Value)
			padded := strings.Contains(text, "%%%02x") || strings.Contains(text, "%%%.2x")
			percent = percent || padded || len(text) == len(`"%"`) && text[1] == '%'
			hex = hex || padded || strings.Contains(text, "0123456789abcdef")
		} else {
			hex = hex || literal.Value == "15" || strings.EqualFold(literal.Value, "0xf") || strings.EqualFold(literal.Value, "0x0f")
		}
	}
	return loops && percent && hex && !hint.IsDecoder(fn.object.Name())
}

// implementations returns the methods of this package that a call of an interface method can run.
func (p *Package) implementations(method *types.Func) []*function {
	if method.Pkg() == nil || api.IsStandard(method.Pkg().Path()) {
		return nil // error and fmt.Stringer are implemented everywhere
	}
	var all []*function
	for _, fn := range p.functions {
		if fn.object != nil && fn.object.Name() == method.Name() && implements(fn, method) {
			all = append(all, fn)
		}
	}
	return all
}

func implements(fn *function, method *types.Func) bool {
	if fn.sig.Recv() == nil {
		return false
	}
	named := api.Named(fn.sig.Recv().Type())
	wanted, ok := method.Signature().Recv().Type().Underlying().(*types.Interface)
	return ok && named != nil && named.TypeParams().Len() == 0 && types.Implements(types.NewPointer(named), wanted)
}

// instantiate returns a result of fn for the arguments of one call.
func (p *Package) instantiate(fn *function, c Call, result int) *shape.Shape {
	return p.returns(fn, result).Fill(func(h *shape.Hole) *shape.Shape {
		if s := p.slots[h.Slot-1]; s.function == fn && (s.index != api.Receiver || !isAbstract(c.callee)) {
			return p.passed(c, s.index, h.Formats)
		}
		return nil
	})
}
