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

// use records the fate of the text in v, or in the buffer or list that it refers to.
// Text in a field or a map has met the fate of being stored there.
func (f *frame) use(v *Value, fate api.Fate, at *flow.Node) {
	f.useAs(v, Use{Fate: fate, Site: siteOf(at)})
}

func (f *frame) useResult(v *Value, at *flow.Node) {
	use := Use{Fate: api.Exposed, Site: siteOf(at), IsReturn: true}
	switch {
	case f.fn.Object != nil && f.fn.Object.Name() == "Error":
		use = Use{Fate: api.Logged}
	case f.heap.textOf(v).TooLarge():
		use = Use{Fate: api.Leaves, Site: use.Site} // the callers will not see it
	}
	f.useAs(v, use)
}

func (f *frame) useAs(v *Value, use Use) {
	if !f.isTrial && use.Fate != 0 {
		f.useWithin(v, use, maxNesting-2)
	}
}

func (f *frame) useWithin(v *Value, use Use, depth int) {
	if v == nil || v == zero || depth == 0 {
		return
	}
	f.useText(v, use)
	if len(v.refs) > 0 || v.inline != nil {
		f.useWithin(f.heap.load(v), use, depth-1)
	}
	for _, p := range v.parts {
		if (p.step == unboxed || p.step == anyElement) && !p.value.isText() {
			f.useWithin(p.value, use, depth-1)
		}
	}
}

func (f *frame) useText(v *Value, use Use) {
	for _, s := range v.slots {
		s.Meet(use.Fate)
	}
	if use.Text = v.text; v.text != nil && v.text != shape.Empty && v.text != shape.Number && v.text != lost.text {
		f.events.Uses = append(f.events.Uses, use)
	}
}

// Meet adds to the fate of the argument that s is part of, and reports whether that is news.
// What becomes of a result is for the caller to see, unless the function that it is made in is the caller.
func (s *Slot) Meet(fate api.Fate) bool {
	if s.Kind != Input || s.anchor() != nil || !carriesText(s.top.Type) {
		return false
	}
	if !s.Function.IsCaptured(s.Index) {
		fate &^= api.Exposed
	}
	before := s.Fate
	s.Fate |= fate &^ api.Bare
	return s.Fate != before
}

// sink records that text reaches an API, and the fate that it meets there.
func (f *frame) sink(text *shape.Shape, sink Sink, fate api.Fate) {
	f.arrive(Arrival{Text: text, Sink: sink}, fate)
}

func (f *frame) arrive(a Arrival, fate api.Fate) {
	if f.isTrial || a.Text == shape.Empty {
		return
	}
	f.events.Arrivals = append(f.events.Arrivals, a)
	if fate != 0 {
		f.events.Uses = append(f.events.Uses, Use{Text: a.Text, Fate: fate, Site: a.Sink.Site})
	}
}

func (f *frame) noteWrite(row *api.Row, store *flow.Node) {
	if !f.isTrial {
		source := store.Args[1]
		text := f.heap.textOf(f.of(source))
		f.events.Writes = append(f.events.Writes, Write{Row: row, Store: store, Value: source, Text: text})
	}
}

// sinkWrites records the assignments to fields in the table, now that those beside each are known.
func (f *frame) sinkWrites() {
	if len(f.events.Writes) == 0 {
		return
	}
	f.events.byField = map[string][]Write{}
	for _, w := range f.events.Writes {
		f.events.byField[w.Row.Name] = append(f.events.byField[w.Row.Name], w)
	}
	overrides := f.findOverrides()
	for _, w := range f.events.Writes {
		use, isTaken := w.Row.Take(0)
		text := w.Text
		if !isTaken || overrides.covers(w) {
			f.use(textValue(text), api.Edited, w.Value)
			continue
		}
		if isContainer(w.Value.Type) {
			text = text.Apply(shape.Edit{Verb: shape.Element})
		} else if use.IsURLText() {
			text = shape.Append(shape.Empty, text, siteOf(w.Value))
		}
		// Whether the field ends up in a request is not known.
		fate := use.Fate()&^api.Sent | api.Stored
		f.arrive(Arrival{Text: text, Sink: Sink{Use: use, API: w.Row.Name, Site: siteOf(w.Value)}, Scheme: f.schemeBeside(w)}, fate)
	}
}

// WritesTo returns the function's assignments to a field of the table.
func (e *Events) WritesTo(field string) []Write { return slices.Clip(e.byField[field]) }

// overrides are the writes that make others temporary.
type overrides struct {
	corrected map[*api.Row]int32 // the node of the last correction
	moved     []*shape.Shape     // what is put in RawPath or Opaque; two texts are enough to differ from any
}

func (f *frame) findOverrides() (all overrides) {
	all.corrected = map[*api.Row]int32{}
	for _, w := range f.events.Writes {
		// u.RawQuery = strings.ReplaceAll(u.RawQuery, "+", "%20")
		if f.modelOf(w.Value) == api.Replace && f.Lookup(w.Value.Args[0].Object()) == w.Row {
			all.corrected[w.Row] = max(all.corrected[w.Row], w.Value.ID)
		}
		if name := w.Row.Name; (name == api.RawPath || name == api.Opaque) && w.Value.Op != flow.Const && len(all.moved) < 2 && !slices.Contains(all.moved, w.Text) {
			all.moved = append(all.moved, w.Text)
		}
	}
	return all
}

// covers reports whether a field only holds text until it is corrected, or moved to RawPath or Opaque.
func (o overrides) covers(w Write) bool {
	return o.corrected[w.Row] > w.Value.ID ||
		w.Row.Name == api.PathField && slices.ContainsFunc(o.moved, func(text *shape.Shape) bool { return text != w.Text })
}

// schemeBeside returns the scheme of the URL whose path or query w sets.
func (f *frame) schemeBeside(w Write) shape.Scheme {
	if writes := f.events.WritesTo(api.Scheme); len(writes) == 1 && (w.Row.Name == api.RawQuery || w.Row.Name == api.PathField) {
		if name, ok := writes[0].Text.Constant(); ok {
			return shape.SchemeNamed(name)
		}
	}
	return shape.SchemeWeb
}

// isOptional reports whether a flag, or a look for "%" or "/", decides if a block runs.
// Whoever supplies the text may then have set that flag to suit it.
func (p *Package) isOptional(block *flow.Block) bool {
	if block == nil {
		return false
	}
	optional, ok := p.optional[block]
	if !ok {
		optional = block.Test != nil && p.isFlag(block.Test.Origin()) || p.isOptional(block.Guard)
		p.optional[block] = optional
	}
	return optional
}

// isCountedFirst matches the list, or what is left of it, in: if len(args) > 0 { text = fmt.Sprintf(text, args...) }
func isCountedFirst(list *flow.Node, block *flow.Block) bool {
	for ; block != nil && list.Origin() != nil && list.Origin().Op != flow.List; block = block.Guard {
		counted := block.Test.Arg(0)
		if counted != nil && counted.Op == flow.Measure {
			counted = counted.Args[0]
		}
		if counted != nil && counted.Origin().Op == flow.Param && types.Identical(counted.Type, list.Type) {
			return true
		}
	}
	return false
}

func (p *Package) isFlag(test *flow.Node) bool {
	switch test.Op {
	case flow.Param, flow.Field, flow.Load, flow.Phi:
		return flow.IsBasic(test.Type, types.IsBoolean)
	case flow.Compare:
		// r.URL.RawPath != ""
		row := p.Lookup(test.Args[0].Origin().Object())
		return row != nil && row.Name == api.RawPath
	case flow.Call:
		if row := p.Lookup(test.Object()); row != nil {
			text, _ := ConstantText(test.Arg(1))
			return row.Model == api.Contains && (strings.HasPrefix(text, "%") || text == "/")
		}
		return evidence.Suggests(test.Object().Name(), evidence.Encoded)
	}
	return false
}
