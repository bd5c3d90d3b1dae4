package eval

import (
	"fmt"
	"go/types"
	"maps"
	"reflect"
	"slices"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// A Solution is what package solve has found out about slots.
type Solution interface {
	// Routes returns the places where the slots under a root land.
	Routes(root *Root) []Route
	// Contents returns all that can be put in a slot.
	Contents(s *Slot) *shape.Shape
	// HoldsEscaped reports whether escaped text is assigned to a field.
	HoldsEscaped(field *types.Var) bool
	// Templates returns what the package has to do with templates.
	Templates() *Templates
}

// Bounds on what another package sees.
const (
	maxExportedWeight = 256
	maxExportedRoutes = 24
	// maxExportedFuncs bounds the summaries of returned functions that one summary holds.
	maxExportedFuncs = 4
)

type exporter struct {
	*Package
	solution Solution
	out      *Portable
	owns     func(*Root) bool
	slots    map[*Slot]int
	objects  map[*object]int
	funcs    *int // how many more may be exported
	// saysMore is set once the summary holds more than a caller would assume without it.
	saysMore bool
}

func (p *Package) newExporter(solution Solution, owns func(*Root) bool) *exporter {
	return &exporter{Package: p, solution: solution, out: new(Portable), owns: owns, funcs: new(maxExportedFuncs)}
}

func ownsNothing(*Root) bool { return false }

// Export returns the summary of a function, field, variable or type for other packages, or nil if there is nothing to say.
func (p *Package) Export(obj types.Object, solution Solution) *Portable {
	e := p.newExporter(solution, ownsNothing)
	switch obj := obj.(type) {
	case *types.TypeName:
		e.out.IsFreeText = isString(obj.Type()) && !p.enums[obj]
		e.saysMore = e.out.IsFreeText
	case *types.Func:
		if fn := p.byObject[obj]; fn != nil && fn.summary != nil {
			e.function(fn)
			e.templateRoles(fn)
		}
		if isAbstract(obj) {
			e.given(obj)
		}
	case *types.Var:
		if g := p.globals[obj]; g == nil {
			e.field(obj)
		} else if g.isConstant() && (carriesText(obj.Type()) || isFunc(obj.Type())) && g.result < len(g.initialiser.summary.results) {
			e.out.Cells = e.cells(g.initialiser.summary.cells)
			e.out.Results = e.values(g.initialiser.summary.results[g.result:][:1])
		}
	}
	if !e.saysMore {
		return nil
	}
	return e.out
}

func (e *exporter) function(fn *Function) {
	e.owns = func(root *Root) bool { return root.Function == fn }
	s := fn.summary
	takesText := false
	for _, input := range fn.Inputs {
		e.out.Inputs = append(e.out.Inputs, PortableInput{input.Name(), input.Fate})
		takesText = takesText || input.Type != nil && carriesText(input.Type)
	}
	for _, d := range s.deferred {
		call := PortableCall{Func: e.value(d.fun), Args: e.values(d.args), Cells: e.cells(d.cells), Outcomes: e.numbers(d.outcomes), Effects: e.numbers(d.effects)}
		e.out.Calls = append(e.out.Calls, call)
		for _, outcome := range slices.Concat(d.outcomes, d.effects) {
			if outcome != nil {
				e.routes(outcome.Root)
			}
		}
	}
	e.out.Cells, e.out.Results = e.cells(s.cells), e.values(s.results)
	for outcome, inputs := range s.verdicts {
		for i, text := range inputs {
			if text != nil {
				e.out.Verdicts = append(e.out.Verdicts, PortableVerdict{outcome == 1, i, *e.text(text)})
			}
		}
	}
	for i, input := range fn.Inputs {
		if !e.routes(input.Root) {
			e.out.Inputs[i].Fate |= api.Leaves // to a caller, the rest is out of sight
		}
	}
	// Without a summary, a caller would take the result for something made from its argument.
	e.saysMore = e.saysMore || takesText && slices.ContainsFunc(s.results, (*Value).isText)
}

// templateRoles says whether a function executes a template for its caller, or sets an entry of its data.
func (e *exporter) templateRoles(fn *Function) {
	if e.IsDependency {
		return
	}
	templates := e.solution.Templates()
	for _, x := range templates.executed().byHelper[fn] {
		render := PortableRender{IsHTML: x.isHTML}
		if s := x.data.input(); s != nil && e.owns(s.Root) {
			render.Data = e.number(s)
		}
		if e.supplierOf(x.page) != nil {
			render.Page = *e.text(x.page)
		} else {
			render.Page = *e.text(shape.Either(x.page, x.name))
		}
		if !slices.ContainsFunc(e.out.Renders, func(other PortableRender) bool { return reflect.DeepEqual(render, other) }) {
			e.out.Renders = append(e.out.Renders, render)
		}
	}
	templates.setEntries()
	e.out.Setter = templates.setterOf(fn.Object)
	e.saysMore = e.saysMore || len(e.out.Renders) > 0 || e.out.Setter != nil
}

func (e *exporter) field(v *types.Var) {
	// Only that text is escaped is worth knowing of an instance from out of sight.
	holdsEscaped := isString(v.Type()) && e.solution.HoldsEscaped(v)
	if e.shared[v] == nil && !holdsEscaped {
		return
	}
	field := e.SharedSlot(v)
	e.owns = func(root *Root) bool { return root == field.Root }
	e.out.Inputs = []PortableInput{{Name: v.Name()}}
	e.routes(field.Root)
	if holdsEscaped {
		e.out.Results = []PortableValue{{Text: e.text(e.solution.Contents(field))}}
	}
}

// routes exports the routes of a root, and reports whether they all fit the bound.
func (e *exporter) routes(root *Root) bool {
	routes := e.solution.Routes(root)
	if len(e.out.Routes)+len(routes) > maxExportedRoutes {
		routes = e.plainestFirst(routes)
	}
	for _, r := range routes {
		if len(e.out.Routes) == maxExportedRoutes {
			return false
		}
		route := PortableRoute{
			Piece: *e.text(r.Piece), State: r.Place.State, Ahead: r.Place.Ahead, IsOperand: r.Place.Operand != nil,
			Use: r.Sink.Use, API: r.Sink.API, Optional: r.Sink.Optional, Shared: r.Sink.Shared,
		}
		route.State.Word = ""
		if !slices.ContainsFunc(e.out.Routes, func(other PortableRoute) bool { return reflect.DeepEqual(route, other) }) {
			e.out.Routes = append(e.out.Routes, route)
		}
	}
	return true
}

// plainestFirst orders routes by what they are, so that which of them fit the bound does not depend on where they are written.
func (e *exporter) plainestFirst(routes []Route) []Route {
	byText := map[string]Route{}
	for _, r := range routes {
		r.Place.State.Word = ""
		piece := r.Piece.Describe(func(slot int) string { return e.Slot(slot).path() })
		byText[fmt.Sprint(len(r.Piece.Hole.Edits), piece, r.Place.State, r.Place.Ahead, r.Place.Operand != nil, r.Sink.Use, r.Sink.API, r.Sink.Optional, r.Sink.Shared)] = r
	}
	// One route for each use and part goes first, so that the variants of one cannot crowd out another.
	var first, rest []Route
	for _, text := range slices.Sorted(maps.Keys(byText)) {
		r := byText[text]
		isAlike := func(other Route) bool {
			return other.Sink.Use == r.Sink.Use && other.Place.State.Parts == r.Place.State.Parts
		}
		if slices.ContainsFunc(first, isAlike) {
			rest = append(rest, r)
		} else {
			first = append(first, r)
		}
	}
	return append(first, rest...)
}

func (e *exporter) text(text *shape.Shape) *shape.Portable {
	text = text.Fill(func(h *shape.Hole) *shape.Shape {
		if s := e.Slot(h.Slot); !e.owns(s.Root) {
			return brief(e.solution.Contents(s))
		}
		return nil
	})
	if text.Weight() > maxExportedWeight {
		text = lost.text
	}
	// Text of which nothing is known is what a caller assumes anyway.
	if h := text.Sole(); h == nil || h.IsOpen() || h.Traits != (shape.Traits{Bytes: shape.AnyByte}) {
		e.saysMore = true
	}
	return new(text.Export(func(slot int) int { return e.number(e.Slot(slot)) }))
}

// brief keeps the many things that a field can hold from crowding out the text around it.
func brief(contents *shape.Shape) *shape.Shape {
	switch {
	case contents.Weight() <= maxExportedWeight/32:
		return contents
	case contents.HasEscaped() || contents.HasText("?&"):
		return lost.text
	}
	return shape.Of(shape.Traits{Bytes: contents.Bytes(), Shared: true, Hinted: contents.HasText(":")}, nil)
}

func (e *exporter) numbers(slots []*Slot) []int {
	all := make([]int, len(slots))
	for i, s := range slots {
		if s != nil {
			all[i] = e.number(s)
		}
	}
	return all
}

// number adds a slot to the summary. One that only this package can fill becomes unknown.
func (e *exporter) number(s *Slot) int {
	if s == lost {
		return 0
	}
	if e.slots[s] == 0 {
		slot := PortableSlot{Source: s.traits.Source, Lost: s.traits.Lost || s.Kind != Unknown}
		switch {
		case s.parent != nil && (e.owns(s.Root) || s.Kind == Unknown):
			slot = PortableSlot{Parent: e.number(s.parent), Key: s.step.key}
		case e.owns(s.Root) && s.Kind == Outcome:
			slot = PortableSlot{Kind: Outcome}
		case e.owns(s.Root):
			slot = PortableSlot{Kind: Input, Index: s.Index}
		}
		if e.slots == nil {
			e.slots = map[*Slot]int{}
		}
		e.out.Slots = append(e.out.Slots, slot)
		e.slots[s] = len(e.out.Slots)
	}
	return e.slots[s]
}

func (e *exporter) values(list []*Value) []PortableValue {
	var all []PortableValue
	for _, v := range list {
		all = append(all, e.value(v))
	}
	return all
}

func (e *exporter) value(v *Value) PortableValue {
	if v == nil || v == absent {
		return PortableValue{IsNone: true}
	}
	out, text := PortableValue{IsOverwritten: v.overwrite != nil}, v.text
	for _, s := range v.slots {
		if isString(s.Type) && !e.owns(s.Root) {
			text = shape.Either(text, s.Text())
			continue
		}
		out.Slots = append(out.Slots, e.number(s))
		e.saysMore = e.saysMore || e.owns(s.Root) && (s.Type == nil || carriesText(s.Type) || s.depth == 0)
	}
	if text != nil {
		out.Text = e.text(text)
	}
	for _, p := range v.parts {
		out.Parts = append(out.Parts, PortablePart{p.key, e.value(p.value)})
	}
	for _, r := range v.refs {
		if at, ok := e.ref(r); ok {
			out.Refs = append(out.Refs, at)
		} else {
			out.Slots = append(out.Slots, e.number(e.vague))
		}
	}
	if v.inline != nil {
		out.Inline = new(e.value(v.inline))
	}
	for _, c := range v.funcs {
		if fn, ok := e.closure(c); ok {
			out.Funcs, e.saysMore = append(out.Funcs, fn), true
		} else {
			out.Slots = append(out.Slots, 0)
		}
	}
	return out
}

func (e *exporter) closure(c closure) (PortableFunc, bool) {
	if c.row != nil {
		return PortableFunc{Row: c.row, HasReceiver: c.hasReceiver, Bound: e.values(c.bound)}, true
	}
	if c.function == nil || c.function.summary == nil || *e.funcs == 0 {
		return PortableFunc{}, false
	}
	*e.funcs--
	inner := e.newExporter(e.solution, nil)
	inner.funcs = e.funcs
	if inner.function(c.function); !inner.saysMore {
		return PortableFunc{}, false
	}
	return PortableFunc{Summary: inner.out, Bound: e.values(c.bound)}, true
}

func (e *exporter) ref(r ref) (PortableRef, bool) {
	var out PortableRef
	for _, s := range r.path {
		out.Path = append(out.Path, s.key)
	}
	if s := r.object.slot; s != nil {
		if s.parent == nil || !e.owns(s.Root) && s.Kind != Unknown {
			return out, false
		}
		out.Slot = e.number(s)
		return out, true
	}
	if e.objects[r.object] == 0 {
		if e.objects == nil {
			e.objects = map[*object]int{}
		}
		e.objects[r.object] = len(e.objects) + 1
	}
	out.Object = e.objects[r.object]
	return out, true
}

func (e *exporter) cells(cells []cell) []PortableCell {
	var all []PortableCell
	for _, c := range cells {
		if at, ok := e.ref(ref{object: c.object}); ok {
			all = append(all, PortableCell{at, e.value(c.content)})
		}
	}
	return all
}

// path tells the slots under one root apart.
func (s *Slot) path() string {
	if s.parent == nil {
		return ""
	}
	return s.parent.path() + "." + s.step.key
}
