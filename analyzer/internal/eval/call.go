package eval

import (
	"go/types"
	"slices"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// A call is a call in the function being run, or one that a callee makes of a function that it was given.
type call struct {
	site shape.Site
	args []*Value
	// nodes match the last of args. They give sites and types, and may be missing.
	nodes   []*flow.Node
	results []types.Type
	// isReplay says that site is in the callee, which knows nothing of the function that it calls.
	isReplay bool
}

func (c *call) node(i int) *flow.Node {
	if i -= len(c.args) - len(c.nodes); i >= 0 && i < len(c.nodes) {
		return c.nodes[i]
	}
	return nil
}

func (c *call) typeOf(i int) types.Type {
	if n := c.node(i); n != nil {
		return n.Type
	}
	return nil
}

func (f *frame) callNode(n *flow.Node) *Value {
	c := &call{site: n.Syntax, nodes: n.Args, results: resultTypes(n.Type)}
	if n.Op == flow.CallValue {
		c.nodes = n.Args[1:]
	}
	c.args = make([]*Value, len(c.nodes))
	for i, arg := range c.nodes {
		c.args[i] = f.of(arg)
	}
	var results []*Value
	if n.Op == flow.CallValue {
		results = f.callValue(f.withCandidates(n.Args[0]), c)
	} else {
		results = f.invoke(f.calleeOf(n.Object().(*types.Func)), c)
	}
	if len(results) == 0 {
		return nil
	}
	if len(results) > 1 {
		if f.tuples == nil {
			f.tuples = map[*flow.Node][]*Value{}
		}
		f.tuples[n] = results
	}
	return results[0]
}

func (p *Package) calleeOf(object *types.Func) callee {
	return callee{function: p.byObject[object], object: object, row: p.Lookup(object), hasReceiver: object.Signature().Recv() != nil}
}

func (f *frame) function(n *flow.Node) *Value {
	c := f.closureOf(n)
	for _, arg := range n.Args {
		c.bound = append(c.bound, f.of(arg))
	}
	if n.Literal() != nil && !f.isTrial && len(c.bound) > 0 {
		f.literals = append(f.literals, c)
	}
	return &Value{funcs: []closure{c}}
}

func (p *Package) closureOf(n *flow.Node) closure {
	if object, ok := n.Object().(*types.Func); ok {
		return closure{callee: p.calleeOf(object), site: n.Syntax}
	}
	return closure{callee: callee{function: p.byGraph[n.Literal()]}, site: n.Syntax}
}

// absent stands for an input that a call in sight does not give.
var absent = new(Value)

// withCandidates returns the value of a function that is called. For a field or package variable
// whose contents are out of sight, that is any function which the package puts there.
func (f *frame) withCandidates(fun *flow.Node) *Value {
	v := f.of(fun)
	place, ok := fun.Origin().Object().(*types.Var)
	if !ok || v == nil || len(v.slots) == 0 || fun.Origin().Op == flow.Param {
		return v
	}
	candidates := f.candidates(place)
	if len(candidates) == 0 || len(candidates) > 1 && f.canDefer(v.slots[0]) && !f.IsPublic(f.fn.Object) {
		return v
	}
	known := &Value{funcs: v.funcs}
	for _, n := range candidates {
		c := f.closureOf(n)
		c.bound = slices.Repeat([]*Value{absent}, len(n.Args))
		known.funcs = append(slices.Clip(known.funcs), c)
	}
	return known
}

// callValue calls each function that fun can be, from the same heap, and joins what they do.
func (f *frame) callValue(fun *Value, c *call) []*Value {
	if fun == nil {
		return make([]*Value, len(c.results))
	}
	var ways []func() []*Value
	for _, target := range fun.funcs {
		ways = append(ways, func() []*Value {
			bound := *c
			if bound.args = slices.Concat(target.bound, c.args); c.isReplay && target.row != nil && target.site != nil {
				bound.site, bound.nodes = target.site, nil // whoever chose the function is to blame for it
			}
			return f.invoke(target.callee, &bound)
		})
	}
	if len(fun.slots) > 0 {
		ways = append(ways, func() []*Value { return f.callUnseen(fun, c) })
	}
	if fun.inline != nil && len(fun.funcs) == 0 && len(c.args) == 1 {
		// A sequence from the standard library: slices.Values(list)(yield)
		ways = append(ways, func() []*Value {
			return f.callValue(c.args[0], &call{site: c.site, args: []*Value{fun.inline.element()}})
		})
	}
	return f.either(ways, len(c.results))
}

func (f *frame) either(ways []func() []*Value, results int) []*Value {
	all, before := make([]*Value, results), f.heap
	var after *heap
	for i, way := range ways {
		f.heap = before
		for j, result := range way() {
			if j < results {
				all[j] = join(all[j], result)
			}
		}
		if i > 0 {
			f.heap = merge(after, f.heap, 0)
		}
		after = f.heap
	}
	return all
}

// invoke returns one value for each of c's results.
func (f *frame) invoke(target callee, c *call) []*Value {
	if target.into != nil {
		return f.yield(pointerTo(target.into), c)
	}
	f.noteGiven(target.object, c)
	if concrete, receiver, ok := f.dynamicCallee(target, c); ok {
		direct := *c
		direct.args = slices.Concat([]*Value{receiver}, c.args[1:])
		return f.invoke(concrete, &direct)
	}
	if target.row != nil {
		return f.modelled(target, c)
	}
	var ways []func() []*Value
	if fn := target.function; fn != nil && fn.summary != nil {
		ways = append(ways, func() []*Value { return f.apply(fn, c) })
	}
	if target.object != nil && target.object.Pkg() != f.Types && f.isWorthAsking(target.object, c) {
		if fn := f.imported(target.object); fn != nil {
			ways = append(ways, func() []*Value { return f.apply(fn, c) })
		}
	}
	if len(ways) == 0 {
		return f.unknown(target, c)
	}
	before := f.heap
	results := f.either(ways, len(c.results))
	for _, arg := range c.nodes {
		f.fillIfUntouched(target, arg, before)
	}
	if target.object != nil && isAbstract(target.object) {
		// Other implementations may be out of sight.
		for i, arg := range c.args {
			f.use(arg, api.Leaves, c.node(i))
		}
	}
	return results
}

// dynamicCallee returns the method that a call of an interface method runs, if the type in the interface is known.
func (f *frame) dynamicCallee(target callee, c *call) (concrete callee, receiver *Value, ok bool) {
	if target.object == nil || len(c.args) == 0 || c.args[0] == nil || c.args[0].dynamic == nil || !isAbstract(target.object) {
		return concrete, nil, false
	}
	receiver = c.args[0]
	found := method(receiver.dynamic, target.object.Pkg(), target.object.Name())
	if found == nil || isAbstract(found) {
		return concrete, nil, false
	}
	concrete = f.calleeOf(found)
	// Only these are sure to have been run before.
	isReady := slices.Contains(implicitMethods, found.Name()) || target.function != nil && slices.Contains(target.function.implementations, concrete.function)
	if concrete.function != nil && !isReady || concrete.row == nil && isStandard(found) {
		return concrete, nil, false
	}
	_, isPointer := flow.Is[*types.Pointer](receiver.dynamic)
	if _, wantsPointer := flow.Is[*types.Pointer](found.Signature().Recv().Type()); isPointer && !wantsPointer {
		receiver = f.heap.load(receiver)
	}
	return concrete, receiver, true
}

// dispatch is the body of an interface method: it calls each implementation.
func (f *frame) dispatch() []*Value {
	signature := f.fn.Object.Signature()
	var ways []func() []*Value
	for _, implementation := range f.fn.implementations {
		c := &call{results: resultTypes(signature.Results())}
		for _, input := range f.fn.Inputs {
			c.args = append(c.args, tracked(input.Type, input.value))
		}
		// Only a sole implementation is sure to be the type in the interface.
		receiver := implementation.Object.Signature().Recv().Type()
		if _, isPointer := flow.Is[*types.Pointer](receiver); !isPointer || len(f.fn.implementations) > 1 {
			c.args[0] = tracked(receiver, f.root(Root{}, receiver).value)
		}
		ways = append(ways, func() []*Value { return f.apply(implementation, c) })
	}
	results := f.either(ways, signature.Results().Len())
	for i, result := range results {
		if result.isText() && len(ways) > 1 {
			results[i] = textValue(result.text.Apply(shape.Edit{Verb: shape.Share}))
		}
	}
	return results
}

// yield adds what a sequence yields to a container.
func (f *frame) yield(container *Value, c *call) []*Value {
	switch contents := f.heap.load(container); len(c.args) {
	case 1:
		f.heap = f.heap.store(container, withEntry(contents, nil, c.args[0]))
	case 2:
		f.heap = f.heap.store(container, withEntry(contents, c.args[0], c.args[1]))
	}
	return make([]*Value, len(c.results))
}

// isOwn reports whether obj belongs to the same module.
func (p *Package) isOwn(obj types.Object) bool { return obj.Pkg() != nil && p.isOwnPackage(obj.Pkg()) }

func (p *Package) isOwnPackage(pkg *types.Package) bool {
	if api.IsStandard(pkg.Path()) {
		return false
	}
	rest, ok := strings.CutPrefix(pkg.Path(), p.Module)
	return ok && (rest == "" || rest[0] == '/' || p.Module == "")
}

// isWorthAsking reports whether to ask for the summary of a function: asking makes a driver analyse its package.
func (f *frame) isWorthAsking(object *types.Func, c *call) bool {
	switch {
	case isStandard(object):
		return false
	case f.isOwn(object) && !f.IsDependency:
		return true
	}
	if slices.ContainsFunc(c.results, flow.IsString) && (evidence.Suggests(object.Name(), evidence.URL, evidence.Route) || slices.ContainsFunc(c.args, (*Value).isText)) {
		return true // it may give a URL, or a value of a request by its key
	}
	return !isMessage(object) && slices.ContainsFunc(c.args, func(arg *Value) bool { return f.holdsText(arg, 2) })
}

// holdsText reports whether there is text in v, at most so many steps in, that could matter to a URL.
func (f *frame) holdsText(v *Value, steps int) bool {
	switch {
	case v == nil || v == zero:
		return false
	case v.text != nil && v.text != lost.text && v.text != shape.Number:
		text, isConstant := v.text.Constant()
		return !isConstant || strings.ContainsAny(text, "/?%&") && !strings.ContainsAny(text, " \n")
	case slices.ContainsFunc(v.slots, func(s *Slot) bool { return isString(textType(s.Type)) }):
		return true
	case steps == 0:
		return false
	case len(v.refs) > 0:
		return f.holdsText(f.heap.load(v), steps-1)
	}
	return slices.ContainsFunc(v.parts, func(p part) bool { return f.holdsText(p.value, steps-1) })
}
