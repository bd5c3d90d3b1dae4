package eval

import (
	"slices"

	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// A Binding is one call of a function: what its slots stand for there.
type Binding struct {
	Callee *Function
	// Site is nil for the step from an interface method to an implementation.
	Site shape.Site
	// IsStore says that this is an assignment to a field of another package, whose readers are the Callee.
	IsStore bool

	args     []*Value
	nodes    []*flow.Node // match the last of args
	heap     *heap
	block    *flow.Block
	outcomes map[*Root]located
	// Every route of a slot asks for its text, so the last answer is kept.
	lastSlot *Slot
	lastText *shape.Shape

	// These serve only while the callee's summary is filled in.
	frame   *frame
	objects map[*object]*object
	roots   map[*Root]*Slot
}

// located is a value and the memory that its pointers refer to.
type located struct {
	value *Value
	heap  *heap
}

// isWhole reports whether the call is in sight with all its arguments.
func (b *Binding) isWhole() bool { return len(b.args) >= len(b.Callee.Inputs) }

// IsOptional reports whether a flag decides if the call is made.
func (b *Binding) IsOptional(p *Package) bool { return p.isOptional(b.block) }

// Argument returns the node of an input, or nil.
func (b *Binding) Argument(index int) *flow.Node {
	return (&call{args: b.args, nodes: b.nodes}).node(index)
}

// resolve returns what a slot stands for, if the call says.
func (b *Binding) resolve(s *Slot) (located, bool) {
	top := located{heap: b.heap}
	switch isCallees := s.Function == b.Callee; {
	case s.Kind == Input && isCallees && s.Index < len(b.args) && b.args[s.Index] != absent:
		top.value = b.args[s.Index]
	case s.Kind == Outcome && isCallees:
		var ok bool
		// A loop's call can be given its own outcome, which is nothing yet.
		if top, ok = b.outcomes[s.Root]; !ok && b.frame == nil {
			return top, false
		}
	case b.frame == nil || s == lost:
		return top, false
	case s.Kind == Shared && !s.Var.IsField():
		top.value, _ = b.heap.content(s.top.memory())
	case s.Kind == Unknown:
		top.value = b.fresh(s.Root).value
	default:
		return top, false
	}
	return located{s.in(top.value, top.heap), top.heap}, true
}

// fresh returns this call's own copy of an unknown value, so that two calls give two instances.
func (b *Binding) fresh(root *Root) *Slot {
	if b.roots[root] == nil {
		if b.roots == nil {
			b.roots = map[*Root]*Slot{}
		}
		copied := *root
		if b.Callee.isForeign {
			copied.site = b.Site
		}
		b.roots[root] = b.frame.root(copied, root.top.Type)
		b.roots[root].inRequest = root.top.inRequest
	}
	return b.roots[root]
}

// Text returns the text that a slot stands for in this call, or nil if the call does not say.
func (b *Binding) Text(s *Slot) *shape.Shape {
	if s.Kind != Input || b.frame != nil {
		return b.text(s) // the answer can still change
	}
	if s != b.lastSlot {
		b.lastSlot, b.lastText = s, b.text(s)
	}
	return b.lastText
}

func (b *Binding) text(s *Slot) *shape.Shape {
	at, ok := b.resolve(s)
	if !ok {
		return nil
	}
	text := at.heap.textOf(at.value)
	if s.Kind != Input || s.depth > 0 && text.Form == shape.FormConcat {
		return text // a step around all that is in a buffer so far would stop its versions from sharing it
	}
	if step := b.step(s); shape.Here(step.Site) {
		return text.After(step)
	}
	return text
}

// step describes how the value of an input's slot enters the callee.
func (b *Binding) step(s *Slot) shape.Step {
	step := shape.Step{Action: shape.Passed, Site: siteOf(b.Argument(s.Index)), Name: b.Callee.Name()}
	for inner := s; inner.parent != nil; inner = inner.parent {
		if inner.step.isField() {
			step.Action = shape.Carried
		}
	}
	if b.Callee.IsCaptured(s.Index) && b.Callee.Graph != nil {
		step.Action, step.Site = shape.Captured, b.Callee.Graph.Syntax
	}
	return step
}

// Fill returns text with the callee's slots filled in.
func (b *Binding) Fill(p *Package, text *shape.Shape) *shape.Shape {
	if b.Callee.isForeign {
		text = text.Resite(b.Site)
	}
	return text.Fill(func(h *shape.Hole) *shape.Shape { return b.Text(p.Slot(h.Slot)) })
}

func (b *Binding) values(list []*Value) []*Value {
	all := make([]*Value, len(list))
	for i, v := range list {
		all[i] = b.value(v)
	}
	return all
}

// value returns a value of the callee's summary as the caller sees it.
func (b *Binding) value(v *Value) *Value {
	if v == nil || v == zero || v == absent || v == lost.value {
		return v
	}
	own := &Value{inline: b.value(v.inline), dynamic: v.dynamic}
	if v.text != nil {
		own.text = b.Fill(b.frame.Package, v.text)
	}
	for _, r := range v.refs {
		own.refs = append(own.refs, b.refs(r)...)
	}
	for _, c := range v.funcs {
		if c.bound = b.values(c.bound); b.Callee.isForeign {
			c.site = b.Site
		}
		own.funcs = append(own.funcs, c)
	}
	if len(v.slots) > 0 {
		own = b.withSlots(own, v)
	}
	if len(v.parts) > 0 {
		own = own.withRoom(len(v.parts))
	}
	for _, p := range v.parts {
		value := b.value(p.value)
		if p.isWild() {
			value = join(own.own(p.step), value)
		}
		own.set(p.step, value)
	}
	if v.overwrite != nil {
		own = own.clone()
		own.overwrite = new(overwrite)
	}
	return own
}

func (b *Binding) withSlots(own, v *Value) *Value {
	var all *Value
	for _, s := range v.slots {
		value := s.value
		if at, ok := b.resolve(s); ok {
			if value = at.value; s.Kind == Input && s.depth == 0 {
				value = value.after(b.step(s))
			}
		}
		all = join(all, value)
	}
	if own.text != nil || own.inline != nil || len(own.refs)+len(own.funcs) > 0 {
		return join(all, own)
	}
	if own.dynamic != nil && all != nil {
		all = all.clone()
		all.dynamic = own.dynamic
	}
	return all
}

// refs returns the caller's places for one of the callee's.
func (b *Binding) refs(r ref) []ref {
	s := r.object.slot
	switch {
	case s == nil:
		if b.objects[r.object] == nil {
			if b.objects == nil {
				b.objects = map[*object]*object{}
			}
			b.objects[r.object] = b.frame.allocate()
		}
		return []ref{{b.objects[r.object], r.path}}
	case s.parent == nil:
		return []ref{r} // a package variable
	}
	at, ok := b.resolve(s.parent)
	if !ok {
		return []ref{r}
	}
	targets, _ := at.value.targets()
	targets = slices.Clone(targets)
	for i := range targets {
		targets[i].path = slices.Concat(targets[i].path, r.path)
	}
	return targets
}

// apply is a call of a function that has a summary.
func (f *frame) apply(fn *Function, c *call) []*Value {
	b := &Binding{Callee: fn, Site: c.site, args: f.withSequences(c), nodes: c.nodes, heap: f.heap, block: f.node.Block}
	if b.isWhole() && fn.captures > 0 {
		f.called = append(f.called, fn)
	}
	f.record(b)
	results := f.instantiate(b)
	return append(results, make([]*Value, max(len(c.results)-len(results), 0))...)
}

// withSequences returns the arguments of c, each sequence together with what it yields, which is what a range over it reads.
func (f *frame) withSequences(c *call) []*Value {
	args := c.args
	for i, arg := range c.args {
		if arg != nil && len(arg.funcs) > 0 && isSequence(c.typeOf(i)) {
			args = slices.Clone(args)
			args[i] = f.collected(arg)
		}
	}
	return args
}

// maxReplays bounds the calls of passed functions that are made inside each other.
const maxReplays = 8

// instantiate does what a summary says, and returns the results.
func (f *frame) instantiate(b *Binding) []*Value {
	s := b.Callee.summary
	b.frame = f
	defer func() { b.frame, b.objects, b.roots = nil, nil, nil }()
	if len(s.deferred) > 0 && (f.replays >= maxReplays || f.replayed >= maxReplays*maxReplays) {
		return slices.Repeat([]*Value{lost.value}, len(s.results))
	}
	for _, d := range s.deferred {
		f.replays, f.replayed = f.replays+1, f.replayed+1
		f.replay(d, b)
		f.replays--
	}
	f.applyCells(s.cells, b)
	return b.values(s.results)
}

func (f *frame) applyCells(cells []cell, b *Binding) {
	for _, c := range cells {
		pointer := &Value{refs: b.refs(ref{object: c.object})}
		if s := c.object.slot; s != nil && s.parent != nil {
			if at, ok := b.resolve(s.parent); ok {
				pointer = at.value
			}
			if isWriter(s.parent.Type) && !f.isKept(pointer) {
				continue
			}
		}
		if content := b.value(c.content); content.isText() && c.object.slot != nil && c.object.slot.anchor() == nil {
			f.assign(pointer, content, f.node) // the callee could not know that this is a field or a package variable
		} else {
			f.write(pointer, content)
		}
	}
}
