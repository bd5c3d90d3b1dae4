package eval

import (
	"go/types"
	"slices"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/flow"
)

// A deferredCall is a call of a function that was passed in. Each caller makes it again, with the function that it passed.
type deferredCall struct {
	call
	fun *Value
	// cells are the memory that the arguments can reach.
	cells []cell
	// outcomes stand for each result, and effects for what each argument points to afterwards. Some are nil.
	outcomes, effects []*Slot
}

// maxDeferred bounds the deferred calls of one function.
const maxDeferred = 8

func (f *frame) canDefer(fun *Slot) bool {
	return (fun.Kind == Input || fun.Kind == Outcome) && fun.Function == f.fn && len(f.deferred) < maxDeferred
}

// callUnseen calls a function that came from outside.
func (f *frame) callUnseen(fun *Value, c *call) []*Value {
	// Only what is given to the function itself is worth it: its callers seldom know what is in a field.
	isNear := fun.slots[0].anchor() == nil || slices.ContainsFunc(c.results, isString) && len(c.args) > 0
	if !f.canDefer(fun.slots[0]) || !isNear || !f.canMatter(c) {
		return f.unknown(callee{}, c)
	}
	var reach pruner
	reach.start(f)
	d := &deferredCall{call: *c, fun: &Value{slots: fun.slots}}
	d.args, d.isReplay = reach.values(c.args), true
	d.cells = reach.finish()
	results := f.unknownResults(callee{}, c)
	for i, fallback := range results {
		d.outcomes = append(d.outcomes, f.outcome(fallback, c.results[i]))
		if fallback != nil {
			results[i] = d.outcomes[i].value
		}
	}
	for i, arg := range c.args {
		f.use(arg, api.Leaves, c.node(i))
		var effect *Slot
		if isChangeable(c.typeOf(i)) {
			effect = f.outcome(f.vague.value, flow.ElementType(c.typeOf(i)))
			f.write(arg, effect.value)
		}
		d.effects = append(d.effects, effect)
	}
	if !c.isReplay {
		f.sinkAfterMethod(c)
	}
	if !f.isTrial {
		f.deferred = append(f.deferred, d)
	}
	return results
}

func (f *frame) outcome(fallback *Value, t types.Type) *Slot {
	if fallback == nil {
		return nil
	}
	return f.root(Root{Kind: Outcome, Function: f.fn, fallback: fallback}, t)
}

// canMatter reports whether a call takes or gives anything that can hold text.
func (f *frame) canMatter(c *call) bool {
	for i, arg := range c.args {
		if arg != nil && len(arg.funcs) > 0 || f.holdsText(arg, 1) || isChangeable(c.typeOf(i)) || arg != nil && c.typeOf(i) != nil && isAny(c.typeOf(i)) {
			return true
		}
	}
	return slices.ContainsFunc(c.results, func(t types.Type) bool { return carriesText(t) || isFunc(t) })
}

// isChangeable reports whether t points to text, or to a struct of the program's own.
func isChangeable(t types.Type) bool {
	pointer, ok := flow.Is[*types.Pointer](t)
	named := api.Named(t)
	return ok && isTracked(pointer.Elem()) && (named == nil || !isStandard(named.Obj()) || isBuffer(t))
}

// replay makes a callee's deferred call, and keeps its outcomes for the rest of the callee's summary.
func (f *frame) replay(d *deferredCall, b *Binding) {
	f.applyCells(d.cells, b)
	c := d.call
	if c.args = b.values(d.args); b.Callee.isForeign {
		c.site = b.Site
	}
	results := f.callValue(b.value(d.fun), &c)
	if b.outcomes == nil {
		b.outcomes = map[*Root]located{}
	}
	for i, outcome := range d.outcomes {
		if outcome != nil {
			f.use(results[i], api.Stored, nil) // what the callee does with it is not followed
			b.outcomes[outcome.Root] = located{results[i], f.heap}
		}
	}
	for i, effect := range d.effects {
		if effect != nil {
			b.outcomes[effect.Root] = located{f.heap.load(c.args[i]), f.heap}
		}
	}
}
