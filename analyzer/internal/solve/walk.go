package solve

import (
	"slices"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

type walk struct {
	routing

	landings       []Landing
	prepared       map[shape.Site]Preparation
	walker, prober shape.Walker[eval.Sink]
	flows          int
	current        Landing // the sink and flow being walked
}

// Preparation is what has been done to some of the text that an operand or argument can hold.
// Unless it is Unprepared, whoever supplies the text is responsible for it, not the code that uses it.
type Preparation uint8

// The levels of preparation.
const (
	Unprepared Preparation = iota
	Escaped                // it is escaped
	Structured             // it is URL text with parts of its own
)

func (p *Package) initWalk() {
	p.prepared = map[shape.Site]Preparation{}
	p.bySlot, p.byRoot, p.destinations = map[*eval.Slot]*slotRoutes{}, map[*eval.Root][]*route{}, map[destination]int32{}
	p.walker.Visit = func(_ eval.Sink, stop shape.Stop) { p.land(stop) }
	p.walker.Prepared = func(site shape.Site, value *shape.Shape) {
		level := Structured
		if value.IsSegments() {
			level = Escaped
		}
		p.prepared[site] = max(p.prepared[site], level)
	}
}

// Landings returns every landing so far, in a repeatable order.
func (p *Package) Landings() []Landing { return p.landings }

// Prepared returns the preparation of an operand or argument.
func (p *Package) Prepared(site shape.Site) Preparation { return p.prepared[site] }

func (p *Package) walkFrom(text *shape.Shape, from shape.State, sink eval.Sink) {
	p.flows++
	p.resume(text, shape.Place{State: from}, nil, Landing{Sink: sink, Flow: p.flows, Alone: text.Sole() != nil})
}

// resume walks text as part of the flow that at belongs to.
func (p *Package) resume(text *shape.Shape, from shape.Place, trace *shape.Trace, at Landing) {
	p.current = at
	sink := at.Sink
	// Text with pairs of its own has its own layer of escapes.
	from.State.Nested = from.State.Nested || from.State.Parts == shape.Verbatim && text.HasText("&")
	if sink.Use.IsURLText() {
		sink.Site = nil // a piece lands the same way in every call that sends it
	}
	p.walker.Walk(sink, text, from, trace)
}

func (p *Package) land(stop shape.Stop) {
	state, piece := stop.State, stop.Piece
	if state.Parts == shape.Prose || state.Evidence == shape.NoEvidence && state.Parts&(shape.Body|shape.Verbatim) == 0 && !isTemplate(piece) {
		return
	}
	switch {
	case piece.Hole != nil && piece.Hole.Kind == shape.KindDigest && piece.Hole.Inner != nil && p.current.Sink.Use == api.Signed:
		p.resume(piece.Hole.Inner, shape.Place{State: start(api.Signed)}, stop.Trace, p.current)
	case piece.Hole != nil && piece.Hole.IsOpen():
		p.addRoute(&route{Route: eval.Route{Piece: piece, Place: stop.Place, Sink: p.current.Sink}, flow: p.current.Flow, trace: stop.Trace})
	case saysNothing(piece.Hole, state, p.current.Sink):
	case piece.Form != shape.FormText || shape.Here(piece.Site) && (piece.HasText("%?#:&") || piece.HasForeignText()):
		landing := p.current
		landing.Stop = stop
		if piece.Hole != nil && piece.Hole.Coding == shape.QueryEscaped && p.readsPathAsForm(state) {
			landing.Piece = piece.MapHoles(func(h *shape.Hole) { h.Coding = shape.Escaped })
		}
		if piece.Hole != nil && piece.Hole.Shared {
			landing.Sink.Shared, landing.Sink.Crowded = true, landing.Sink.Crowded || landing.Sink.Foreign
		}
		p.landings = append(p.landings, landing)
	}
}

// saysNothing matches lost text in a place that asks for no escapes. A cycle of edits makes a great deal of it.
func saysNothing(h *shape.Hole, state shape.State, sink eval.Sink) bool {
	if h == nil || !h.Lost || h.Coding != shape.Unknown || h.Kind != shape.KindText {
		return false
	}
	return state.Parts&^(shape.Start|shape.Base) == 0 || !sink.Use.IsURLText() && sink.Use != api.Object
}

// readsPathAsForm reports whether a "+" is a space here: in MongoDB's database name, and in the routes of a router that is set so.
func (p *Package) readsPathAsForm(state shape.State) bool {
	return state.Parts == shape.Path && (state.IsMongo || !state.HasHost && !state.HasBase && p.Uses(api.FormPaths))
}

func isTemplate(piece *shape.Shape) bool { return piece.Hole != nil && piece.Hole.Template != nil }

// dropOtherInstances forgets where a field's text could land as any instance's, if its own instance is followed to a sink.
func (p *Package) dropOtherInstances() {
	type stored struct{ source, store shape.Site }
	isFollowed := map[stored]bool{}
	for _, l := range p.landings {
		if h := l.Piece.Hole; h != nil && !l.Sink.Shared && isStoredAt(l, l.Passed) {
			isFollowed[stored{h.Site, l.Passed}] = true
		}
	}
	p.landings = slices.DeleteFunc(p.landings, func(l Landing) bool {
		return l.Sink.Shared && l.Piece.Hole != nil && isFollowed[stored{l.Piece.Hole.Site, l.Passed}]
	})
}

// isStoredAt reports whether the text went on from a store to a function that was given the whole instance.
func isStoredAt(l Landing, site shape.Site) bool {
	isStored := false
	for step := range l.Trace.Steps() {
		isStored = isStored || step.Action == shape.Stored && step.Site == site
		if isStored && step.Action == shape.Carried {
			return true
		}
	}
	return false
}
