package eval

import (
	"go/ast"
	"go/constant"
	"go/types"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

func (f *frame) evaluate(n *flow.Node) *Value {
	a := f.of(n.Arg(0))
	switch n.Op {
	case flow.Read:
		return a
	case flow.Param:
		return tracked(n.Type, f.fn.Inputs[n.Index].value)
	case flow.Const:
		if text, ok := ConstantText(n); ok {
			return textValue(shape.Text(text, n.Syntax))
		}
		return nil
	case flow.Zero:
		return tracked(n.Type, zero)
	case flow.Concat:
		return f.concat(n)
	case flow.Measure:
		return nil
	case flow.Compare:
		f.compare(n.Args[0], n.Args[1])
		f.compare(n.Args[1], n.Args[0])
		return nil
	case flow.Convert:
		return f.converted(n)
	case flow.Box:
		return f.boxed(n)
	case flow.Assert:
		return f.asserted(n)
	case flow.Extract:
		if results := f.tuples[n.Args[0]]; n.Index > 0 && int(n.Index) < len(results) {
			return results[n.Index]
		}
		return tracked(n.Type, a)
	case flow.Cell:
		f.use(a, api.Stored, n)
		return f.cell(a)
	case flow.Global:
		return pointerTo(f.SharedSlot(n.Object().(*types.Var)).memory())
	case flow.Load:
		return f.loaded(n)
	case flow.Store:
		f.stored(n)
		return nil
	case flow.Field:
		return f.field(n)
	case flow.FieldAddr:
		return addressOf(a, fieldStep(n.Object().(*types.Var)))
	case flow.ElementAddr:
		return addressOf(a, anyElement)
	case flow.With:
		return f.withField(n)
	case flow.Make, flow.List, flow.Append, flow.Copy, flow.Slice, flow.Element, flow.Key, flow.SetElement:
		return f.containerNode(n)
	case flow.Func:
		return f.function(n)
	case flow.Call, flow.CallValue:
		return f.callNode(n)
	case flow.Equal, flow.Passed, flow.Failed, flow.Scanned:
		return f.narrowed(n)
	case flow.Verdict:
		f.noteVerdict(n)
		return nil
	case flow.Return:
		return f.returned(n)
	}
	for _, arg := range n.Args {
		f.use(f.of(arg), api.Compared, n)
	}
	return tracked(n.Type, lost.value)
}

func (f *frame) compare(n, with *flow.Node) {
	switch {
	case with.Op == flow.Zero || with.Op == flow.Const && f.of(with).Text() == shape.Empty:
		// That comes out the same however the text is encoded.
	case with.Op == flow.Const:
		f.use(f.of(n), api.Tested, n)
	case n.Op != flow.Const:
		f.use(f.of(n), api.Compared, n)
	}
}

func tracked(t types.Type, v *Value) *Value {
	if !isTracked(t) {
		return nil
	}
	return v
}

// ConstantText returns the value of a constant string or character.
func ConstantText(n *flow.Node) (string, bool) {
	switch value := n.Constant(); {
	case value == nil:
	case value.Kind() == constant.String:
		return constant.StringVal(value), true
	case value.Kind() == constant.Int && isByte(n.Type):
		r, _ := constant.Int64Val(value)
		return string(rune(r)), true
	}
	return "", false
}

func (f *frame) converted(n *flow.Node) *Value {
	if !isTracked(n.Args[0].Type) {
		return tracked(n.Type, lost.value) // string(r)
	}
	return f.of(n.Args[0])
}

func (f *frame) asserted(n *flow.Node) *Value {
	switch v := f.of(n.Args[0]); {
	case v == nil || !isTracked(n.Type):
		return nil
	case isString(n.Type):
		return f.heap.follow(v, asString)
	case isAny(n.Type):
		return v
	default:
		inside := v.unboxed()
		for _, s := range inside.slotsOrNone() {
			if s.Type == nil && s != lost {
				s.setType(n.Type)
			}
		}
		return inside
	}
}

func (v *Value) slotsOrNone() []*Slot {
	if v == nil {
		return nil
	}
	return v.slots
}

func (f *frame) returned(n *flow.Node) *Value {
	v := f.of(n.Args[0])
	if v != nil && flow.IsString(n.Type) {
		v = textValue(v.Text())
	}
	v = v.after(shape.Step{Action: shape.Returned, Site: siteOf(n), Name: f.fn.Name()})
	f.useResult(v, n)
	return v
}

func siteOf(n *flow.Node) shape.Site {
	if n == nil || n.Syntax == nil {
		return nil
	}
	return n.Syntax
}

func (f *frame) concat(n *flow.Node) *Value {
	left, right := n.Args[0], n.Args[1]
	text := f.of(left).Text()
	if _, isAppend := n.Syntax.(*ast.AssignStmt); isAppend && left.Op != flow.Read {
		text = hinted(text, left) // a label around all that is in a field so far would stop its versions from sharing it
	} else if left.Op != flow.Concat {
		text = shape.Append(shape.Empty, hinted(text, left), siteOf(left))
	}
	return textValue(shape.Append(text, f.of(right).Text(), siteOf(right)))
}
