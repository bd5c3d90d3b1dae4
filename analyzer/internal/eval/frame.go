package eval

import (
	"go/types"
	"slices"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// A frame is one run of one function.
type frame struct {
	*Package
	fn *Function

	values []*Value
	tuples map[*flow.Node][]*Value
	heap   *heap
	ends   []*heap // the heap after each block
	hasRun []bool

	node *flow.Node // the one being evaluated
	// isTrial is set for the early turns of a loop, which record nothing.
	isTrial bool
	// made holds the objects and roots that the nodes of a loop make, so that all turns share them.
	made   map[making]any
	serial int

	events   Events
	written  []*object // not the function's own
	deferred []*deferredCall
	literals []closure
	called   []*Function
	verdicts verdicts
	scanned  []int // inputs
	// replays is the depth of calls of passed functions, and replayed their number for the current node.
	replays, replayed int
}

type making struct {
	node   *flow.Node
	serial int
}

// run evaluates a function, replaces its events, and returns its summary.
func (p *Package) run(fn *Function) *summary {
	f := &frame{Package: p, fn: fn, node: new(flow.Node)}
	var results []*Value
	if fn.Graph == nil {
		results = f.dispatch()
	} else {
		results = f.runGraph(fn.Graph)
	}
	f.bindLiterals()
	f.sinkWrites()
	for i := range f.events.Stores {
		f.events.Stores[i].heap = f.heap // a map is often filled after it is stored
	}
	fn.Events, fn.values = f.events, f.values
	return f.summarise(results)
}

func (f *frame) runGraph(g *flow.Graph) (results []*Value) {
	f.values, f.ends, f.hasRun = make([]*Value, g.Size), make([]*heap, len(g.Blocks)), make([]bool, len(g.Blocks))
	for i := 0; i < len(g.Blocks); {
		end := i
		for j := i; j <= end; j++ {
			end = max(end, g.Blocks[j].LoopEnd)
		}
		if g.Blocks[i].LoopEnd > 0 {
			f.isTrial, f.made = true, map[making]any{}
			// What an inner loop does gets one level further out in each turn.
			for range min(nesting(g.Blocks[i:end+1]), maxTrials) {
				f.runBlocks(g.Blocks[i : end+1])
			}
			f.isTrial = false
		}
		f.runBlocks(g.Blocks[i : end+1])
		i, f.made = end+1, nil
	}
	for _, n := range g.Results {
		results = append(results, f.values[n.ID])
	}
	return results
}

// maxTrials bounds the turns of a loop that come before the one that is recorded.
const maxTrials = 4

// nesting returns how deep the loops in some blocks go.
func nesting(blocks []*flow.Block) (deepest int) {
	var ends []int
	for _, block := range blocks {
		for len(ends) > 0 && ends[len(ends)-1] < block.Index {
			ends = ends[:len(ends)-1]
		}
		if block.LoopEnd > 0 {
			ends = append(ends, block.LoopEnd)
		}
		deepest = max(deepest, len(ends))
	}
	return deepest
}

func (f *frame) runBlocks(blocks []*flow.Block) {
	for _, block := range blocks {
		isFirst := true
		for _, pred := range block.Preds {
			switch {
			case !f.hasRun[pred.Index]:
			case isFirst:
				f.heap, isFirst = f.ends[pred.Index], false
			default:
				f.heap = merge(f.heap, f.ends[pred.Index], 0)
			}
		}
		for _, n := range block.Phis {
			f.values[n.ID] = f.phi(n)
		}
		for _, n := range block.Nodes {
			f.node, f.serial, f.replayed = n, 0, 0
			f.values[n.ID] = f.declared(n, f.evaluate(n))
		}
		f.ends[block.Index], f.hasRun[block.Index] = f.heap, true
	}
}

func (f *frame) phi(n *flow.Node) *Value {
	if n.Op == flow.Read {
		return f.of(n.Args[0])
	}
	var start, after *Value
	for i, arg := range n.Args {
		if n.Block.Preds[i].Index < n.Block.Index {
			start = join(start, f.of(arg))
		} else if arg != n {
			after = join(after, f.of(arg))
		}
	}
	return looped(start, f.values[n.ID], after)
}

// looped returns a variable at the head of a loop, if a turn took it from before to after.
func looped(start, before, after *Value) *Value {
	if after == nil || after == before {
		return start
	}
	all := join(start, after)
	switch {
	case after.isText() && (start == zero || start.isText()) && before != nil:
		return textValue(shape.Loop(start.Text(), before.Text(), after.text))
	case after.inline != nil && start != nil && before != nil && len(all.slots) == 0:
		all = all.clone()
		all.inline = looped((*heap)(nil).load(start), (*heap)(nil).load(before), after.inline)
	}
	return all
}

func (f *frame) of(n *flow.Node) *Value {
	if n == nil {
		return nil
	}
	return f.values[n.ID]
}

// declared returns what a team's own entry says of a node's type, or else v.
func (f *frame) declared(n *flow.Node, v *Value) *Value {
	if len(f.Custom) > 0 {
		if named := api.Named(n.Type); named != nil {
			if row := f.Lookup(named.Obj()); row != nil && row.Gives != nil {
				return textValue(shape.Of(*row.Gives, n.Syntax))
			}
		}
	}
	return v
}

// once returns what create makes for the current node, the same in all turns of a loop.
func once[T any](f *frame, create func() T) T {
	if f.made == nil {
		return create()
	}
	f.serial++
	key := making{f.node, f.serial}
	made, ok := f.made[key].(T)
	if !ok {
		made = create()
		f.made[key] = made
	}
	return made
}

func (f *frame) allocate() *object { return once(f, func() *object { return f.newObject(nil) }) }

func (f *frame) root(root Root, t types.Type) *Slot {
	return once(f, func() *Slot { return f.newRoot(root, t) })
}

// cell returns a pointer to a new object.
func (f *frame) cell(content *Value) *Value {
	o := f.allocate()
	f.heap = f.heap.set(o, content)
	return pointerTo(o)
}

// container returns a new slice, map, channel or sequence.
func (f *frame) container(t types.Type, contents *Value) *Value {
	if contents == nil {
		contents = zero
	}
	switch {
	case t == nil || isFunc(t):
		return &Value{inline: contents}
	case isList(t):
		return &Value{refs: []ref{{object: f.allocate()}}, inline: contents}
	}
	return f.cell(contents)
}

var editsRequest = &api.Row{Marks: api.EditsRequest}

func isURLOrForm(path []step) bool {
	return len(path) > 0 && path[0].field != nil && (api.IsType(path[0].field.Type(), "net/url", "URL") || api.IsType(path[0].field.Type(), "net/url", "Values"))
}

// write is *pointer = value, as an effect of the function.
func (f *frame) write(pointer, value *Value) {
	targets, _ := pointer.targets()
	for _, r := range targets {
		if s := r.object.slot; s != nil && s.inRequest && (s.inForm || api.IsType(s.Type, "net/url", "URL") || isURLOrForm(r.path)) {
			f.mark(editsRequest)
		}
		if r.object.slot != nil && r.object.slot.depth <= maxEffectDepth && !slices.Contains(f.written, r.object) && len(f.written) < maxCells {
			f.written = append(f.written, r.object)
		}
	}
	f.heap = f.heap.store(pointer, value)
}

// bindLiterals has each literal that the function does not call see its variables as they end up.
func (f *frame) bindLiterals() {
	for _, literal := range f.literals {
		if !slices.Contains(f.called, literal.function) {
			f.record(&Binding{Callee: literal.function, Site: literal.site, args: literal.bound, heap: f.heap})
		}
	}
}

func (f *frame) record(b *Binding) {
	if !f.isTrial {
		f.events.bindings = append(f.events.bindings, b)
	}
}
