package eval

import (
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// A Call is a call with its callee resolved.
type Call struct {
	*ast.CallExpr
	Cursor inspector.Cursor // set only in the index
	Row    *api.Row
	Sig    *types.Signature

	callee   types.Object
	function *function
	receiver ast.Expr
}

// Resolve returns what e calls, if e is a call.
func (p *Package) Resolve(e ast.Expr) (Call, bool) {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	if !ok {
		return Call{}, false
	}
	c := Call{CallExpr: call}
	tv := p.Info.Types[call.Fun]
	if tv.Type == nil || tv.IsType() || tv.IsBuiltin() {
		return c, false
	}
	if c.Sig, ok = tv.Type.Underlying().(*types.Signature); !ok {
		return c, false
	}
	fun := call.Fun
	for range maxAliases {
		fun = withoutTypeArguments(fun)
		if literal, ok := fun.(*ast.FuncLit); ok {
			c.function = p.byLiteral[literal]
			break
		}
		c.callee = p.objectOf(fun)
		if selector, ok := fun.(*ast.SelectorExpr); ok && isMethod(c.callee) {
			if p.Info.Types[selector.X].IsType() {
				c.callee = nil // T.Method(x) shifts the arguments
				break
			}
			c.receiver = selector.X
		}
		if c.Row, c.function = p.table.Lookup(c.callee), p.byObject[c.callee]; c.Row != nil || c.function != nil {
			break
		}
		if fun = p.onlyWrite(c.callee); fun == nil {
			break
		}
	}
	return c, true
}

func withoutTypeArguments(fun ast.Expr) ast.Expr {
	switch e := ast.Unparen(fun).(type) {
	case *ast.IndexExpr:
		return e.X
	case *ast.IndexListExpr:
		return e.X
	default:
		return e
	}
}

func isMethod(obj types.Object) bool {
	fn, ok := obj.(*types.Func)
	return ok && fn.Signature().Recv() != nil
}

func isAbstract(obj types.Object) bool {
	return isMethod(obj) && types.IsInterface(obj.(*types.Func).Signature().Recv().Type())
}

// Model returns the model of the callee's row.
func (c Call) Model() api.Model {
	if c.Row == nil {
		return api.Fixed
	}
	return c.Row.Model
}

// Arg returns an argument or the receiver, or nil if the call has no such one.
func (c Call) Arg(index int) ast.Expr {
	switch {
	case index == api.Receiver:
		return c.receiver
	case index < len(c.Args):
		return c.Args[index]
	}
	return nil
}

func (c Call) isRest(index int) bool { return c.Sig.Variadic() && index == c.Sig.Params().Len()-1 }

func (p *Package) indexCall(cursor inspector.Cursor, f *found) {
	c, ok := p.Resolve(cursor.Node().(*ast.CallExpr))
	if !ok {
		return
	}
	c.Cursor = cursor
	switch {
	case c.Row != nil:
		p.mark(c.Row)
		p.Calls = append(p.Calls, c)
		if literal, ok := c.Arg(1).(*ast.FuncLit); ok && c.Model() == api.EachElement && p.byLiteral[literal] != nil {
			p.byLiteral[literal].list = c.Arg(c.Row.Arg)
		}
		f.hasSigner = f.hasSigner || c.Row.Gives != nil && c.Row.Gives.Kind == shape.KindSigner
	case c.function != nil:
		c.function.calls = append(c.function.calls, c)
	case isAbstract(c.callee):
		p.noteAbstract(c.callee.(*types.Func))
		p.calls[c.callee] = append(p.calls[c.callee], c)
	}
	f.calls = append(f.calls, c)
}

// argument returns what a call gives to a parameter. The rest of a variadic call is a list.
func (p *Package) argument(c Call, index int) *shape.Shape {
	if c.isRest(index) && !c.Ellipsis.IsValid() {
		list := shape.Empty
		for _, arg := range c.Args[min(index, len(c.Args)):] {
			list = shape.Concat(list, shape.Item(p.Value(arg), arg))
		}
		return list
	}
	if len(c.Args) == 1 && index >= 0 {
		if _, ok := p.Info.TypeOf(c.Args[0]).(*types.Tuple); ok {
			return p.result(c.Args[0], index)
		}
	}
	if arg := c.Arg(index); arg != nil {
		return p.Value(arg)
	}
	return shape.Doubtful(c.CallExpr)
}

// passed is argument, labelled with where it is written, and formatted if the callee does that.
func (p *Package) passed(c Call, index int, formats shape.Formatting) *shape.Shape {
	if formats.IsFormat || c.isFormatted(index) && p.hasVerbs(c.Args[index]) {
		return p.sprintf(c, index, formats)
	}
	value := p.argument(c, index)
	if arg := c.Arg(index); arg != nil && !c.isRest(index) {
		return shape.Label(shape.FormPassed, value, arg)
	}
	return value
}

// isFormatted reports whether an argument is a format with arguments of its own. A wrapper of
// Sprintf may use its format as it is, but only in a call that has none.
func (c Call) isFormatted(index int) bool {
	format, ok := FormatIndex(c.Sig)
	return ok && index == format && len(c.Args) > index+1
}

func (p *Package) hasVerbs(format ast.Expr) bool {
	text, _ := p.Value(format).Constant()
	return strings.Contains(text, "%")
}

// SummarisedCallee returns the function that is called, if it is known by its summary.
func (p *Package) SummarisedCallee(call *ast.CallExpr) types.Object {
	if c, _ := p.Resolve(call); c.Row == nil && c.callee != nil && p.Imported(c.callee) != nil {
		return c.callee
	}
	return nil
}
