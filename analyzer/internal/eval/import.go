package eval

import (
	"go/types"

	"github.com/urllint/urllint/analyzer/internal/shape"
)

// imported returns the function that stands for the summary of another package's object, or nil.
func (p *Package) imported(obj types.Object) *Function {
	fn, ok := p.foreign[obj]
	if !ok {
		if summary := p.Imported(obj); summary != nil {
			object, _ := obj.(*types.Func)
			fn = p.load(summary, object)
		}
		p.foreign[obj] = fn
	}
	return fn
}

// ForeignContents returns what the package of a field stores in it, or nil.
func (p *Package) ForeignContents(field *types.Var) *shape.Shape {
	if field.Pkg() == p.Types || !p.isOwn(field) || !field.IsField() {
		return nil
	}
	if summary := p.Imported(field); summary != nil && len(summary.Results) > 0 {
		return summary.Results[0].Text.Import(nil)
	}
	return nil
}

type importer struct {
	*Package
	slots   []*Slot
	objects map[int]*object
}

func (p *Package) load(from *Portable, object *types.Func) *Function {
	fn := p.newFunction(object, nil)
	fn.isForeign, fn.summary = true, new(summary)
	for i, input := range from.Inputs {
		var t types.Type
		if object != nil {
			t = inputType(object.Signature(), i)
		}
		fn.Inputs = append(fn.Inputs, p.newRoot(Root{Kind: Input, Function: fn, Index: i, Fate: input.Fate}, t))
	}
	in, s := p.newImporter(from, fn), fn.summary
	for _, c := range from.Calls {
		d := &deferredCall{fun: in.value(c.Func), cells: in.cells(c.Cells), outcomes: in.optional(c.Outcomes), effects: in.optional(c.Effects)}
		d.call = call{args: in.values(c.Args), results: make([]types.Type, len(c.Outcomes)), isReplay: true}
		s.deferred = append(s.deferred, d)
	}
	s.cells, s.results = in.cells(from.Cells), in.values(from.Results)
	for _, v := range from.Verdicts {
		inputs := &s.verdicts[0]
		if v.Passed {
			inputs = &s.verdicts[1]
		}
		if *inputs == nil {
			*inputs = make([]*shape.Shape, len(from.Inputs))
		}
		(*inputs)[v.Input] = in.text(v.Text)
	}
	for _, r := range from.Routes {
		route := Route{Piece: in.text(r.Piece), Place: shape.Place{State: r.State, Ahead: r.Ahead}}
		if r.IsOperand {
			route.Place.Operand = shape.Elsewhere
		}
		route.Sink = Sink{Use: r.Use, API: r.API, Foreign: true, Optional: r.Optional, Shared: r.Shared, Crowded: r.Shared}
		fn.Routes = append(fn.Routes, route)
	}
	return fn
}

// importedRenders returns the executions that a function of another package leaves to its callers.
func (p *Package) importedRenders(fn *Function) (all []execution) {
	if !fn.isForeign || fn.Object == nil {
		return nil
	}
	from := p.Imported(fn.Object)
	if len(from.Renders) == 0 {
		return nil
	}
	in := p.newImporter(from, fn)
	for _, r := range from.Renders {
		data := in.slots[r.Data]
		all = append(all, execution{isHTML: r.IsHTML, handle: shape.Empty, page: in.text(r.Page), data: datum{value: data.value, t: data.Type}})
	}
	return all
}

func (p *Package) newImporter(from *Portable, fn *Function) *importer {
	in := &importer{Package: p, slots: []*Slot{lost}}
	for _, s := range from.Slots {
		in.slots = append(in.slots, in.slot(s, fn))
	}
	return in
}

func inputType(signature *types.Signature, index int) types.Type {
	if receiver := signature.Recv(); receiver != nil {
		if index == 0 {
			return receiver.Type()
		}
		index--
	}
	if index >= signature.Params().Len() {
		return nil
	}
	return signature.Params().At(index).Type()
}

func (in *importer) slot(s PortableSlot, fn *Function) *Slot {
	switch {
	case s.Parent != 0:
		return in.slots[s.Parent].child(step{key: s.Key})
	case s.Kind == Input:
		return fn.Inputs[s.Index]
	case s.Kind == Outcome:
		return in.newRoot(Root{Kind: Outcome, Function: fn, fallback: lost.value}, nil)
	}
	return in.newRoot(Root{traits: shape.Traits{Source: s.Source, Lost: s.Lost}}, nil)
}

func (in *importer) optional(numbers []int) []*Slot {
	all := make([]*Slot, len(numbers))
	for i, n := range numbers {
		if n != 0 {
			all[i] = in.slots[n]
		}
	}
	return all
}

func (in *importer) text(text shape.Portable) *shape.Shape {
	return text.Import(func(n int) int {
		if in.slots[n] == lost {
			return 0
		}
		return in.slots[n].number()
	})
}

func (in *importer) values(list []PortableValue) []*Value {
	all := make([]*Value, len(list))
	for i, v := range list {
		all[i] = in.value(v)
	}
	return all
}

func (in *importer) value(from PortableValue) *Value {
	switch {
	case from.IsNone:
		return nil
	case from.Text == nil && from.Inline == nil && len(from.Slots)+len(from.Parts)+len(from.Refs)+len(from.Funcs) == 0:
		return zero
	}
	v := new(Value)
	if from.Text != nil {
		v.text = in.text(*from.Text)
	}
	if from.IsOverwritten {
		v.overwrite = new(overwrite)
	}
	for _, n := range from.Slots {
		v.slots = append(v.slots, in.slots[n])
	}
	for _, p := range from.Parts {
		v.parts = append(v.parts, part{step{key: p.Key}, in.value(p.Value)})
	}
	for _, r := range from.Refs {
		v.refs = append(v.refs, in.ref(r))
	}
	if from.Inline != nil {
		v.inline = in.value(*from.Inline)
	}
	for _, fn := range from.Funcs {
		c := closure{callee: callee{row: fn.Row, hasReceiver: fn.HasReceiver}, bound: in.values(fn.Bound)}
		if fn.Summary != nil {
			c.function = in.load(fn.Summary, nil)
		}
		v.funcs = append(v.funcs, c)
	}
	return v
}

func (in *importer) ref(from PortableRef) ref {
	var r ref
	for _, key := range from.Path {
		r.path = append(r.path, step{key: key})
	}
	if s := in.slots[from.Slot]; s != lost {
		r.object = s.memory()
		return r
	}
	if in.objects[from.Object] == nil {
		if in.objects == nil {
			in.objects = map[int]*object{}
		}
		in.objects[from.Object] = in.newObject(nil)
	}
	r.object = in.objects[from.Object]
	return r
}

func (in *importer) cells(list []PortableCell) []cell {
	var all []cell
	for _, c := range list {
		all = append(all, cell{in.ref(c.At).object, in.value(c.Content)})
	}
	return all
}
