package eval

import (
	"fmt"
	"go/types"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// A Sink is a use of text.
type Sink struct {
	Use api.Use
	API string // the name of the API's row, if any
	// Site is the call or write in this package. If Foreign, the API is used by the function called there.
	Site    shape.Site
	Foreign bool
	// Optional says that a flag decides whether the text is used so.
	Optional bool
	// Stored says that the text was in a field or package variable on its way, which other text shares.
	Stored bool
}

// A Landing is a piece of text that reaches a sink.
type Landing struct {
	shape.Stop
	Sink Sink
	// Flow is the same for the pieces of one string.
	Flow int
	// Alone says that nothing else can reach the sink.
	Alone bool
}

// A route is a place where the contents of a slot land.
type route struct {
	slot    *slot
	place   shape.Place
	sink    Sink
	flow    int
	edits   []shape.Edit
	formats shape.Formatting
	// isSurplus says that the slot has too many routes for its feeds to be followed along this one.
	isSurplus bool
}

type routeKey struct {
	place   shape.Place
	sink    Sink
	edits   string
	formats shape.Formatting
}

// maxRoutes bounds the places to which the feeds of one slot are followed.
const maxRoutes = 128

type solver struct {
	// Landings are in a repeatable order.
	Landings []Landing

	slots    []*slot
	slotOf   map[*types.Var]*slot
	routes   []*route
	walked   int // routes whose feeds have been walked
	prepared map[shape.Site]Preparation

	walker, prober shape.Walker[Sink]
	flows          int
	current        Landing // the sink and flow being walked
}

func (p *Package) initSolver() {
	p.slotOf = map[*types.Var]*slot{}
	p.prepared = map[shape.Site]Preparation{}
	p.walker.Visit = func(_ Sink, stop shape.Stop) { p.land(stop) }
	p.walker.Prepared = func(site shape.Site, value *shape.Shape) {
		level := Structured
		if value.IsSegments() {
			level = Escaped
		}
		p.prepared[site] = max(p.prepared[site], level)
	}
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

// Prepared returns the preparation of an operand or argument.
func (p *Package) Prepared(site shape.Site) Preparation { return p.prepared[site] }

func (p *Package) walk(value *shape.Shape, from shape.Place, sink Sink, alone bool) {
	p.flows++
	p.resume(value, from, Landing{Sink: sink, Flow: p.flows, Alone: alone})
}

// resume walks a value as part of the flow that at belongs to.
func (p *Package) resume(value *shape.Shape, from shape.Place, at Landing) {
	p.current = at
	sink := at.Sink
	// Text with pairs of its own has its own layer of escapes.
	from.State.Nested = from.State.Nested || from.State.Parts == shape.Verbatim && value.HasText("&")
	if sink.Use.IsURLText() {
		sink.Site = nil // a piece lands the same way in every call that sends it
	}
	p.walker.Walk(sink, value, from)
}

func (p *Package) land(stop shape.Stop) {
	state, piece := stop.State, stop.Piece
	if state.Parts == shape.Prose || state.Evidence == shape.NoEvidence && state.Parts&(shape.Body|shape.Verbatim) == 0 {
		return
	}
	switch {
	case piece.Hole != nil && piece.Hole.Slot != 0:
		p.addRoute(piece.Hole, stop.Place)
	case piece.Form != shape.FormText || shape.Here(piece.Site) && (piece.HasText("%?#:&") || piece.HasForeignText()):
		landing := p.current
		landing.Stop = stop
		landing.Sink.Stored = landing.Sink.Stored || piece.Hole != nil && piece.Hole.Stored
		p.Landings = append(p.Landings, landing)
	}
}

func (p *Package) addRoute(h *shape.Hole, place shape.Place) {
	s := p.slots[h.Slot-1]
	r := &route{slot: s, place: place, sink: p.current.Sink, flow: p.current.Flow, edits: h.Edits, formats: h.Formats, isSurplus: len(s.routes) >= maxRoutes}
	key := routeKey{place: place, sink: r.sink, formats: h.Formats}
	if len(h.Edits) > 0 {
		key.edits = fmt.Sprint(h.Edits)
	}
	if key.sink.Use.IsURLText() {
		key.sink.Site = nil
		if place.State.Parts == shape.Start {
			// A base is never blamed, so its many uses can share one route.
			r.place.Operand, r.place.Passed = nil, nil
			key.place = r.place
		}
	}
	switch {
	case s.seen[key]:
	case r.isSurplus && place.Passed != nil:
	default:
		if s.seen == nil {
			s.seen = map[routeKey]bool{}
		}
		s.seen[key] = true
		s.routes = append(s.routes, r)
		p.routes = append(p.routes, r)
	}
}

// propagate walks the feeds of every route, which may add routes.
func (p *Package) propagate() {
	for _, s := range p.slots {
		s.expanded = nil
	}
	walked := p.walked
	for i := 0; i < len(p.routes); i++ {
		r := p.routes[i]
		if value := p.outside(r.slot); i >= walked && value != nil && !r.formats.IsFormat {
			p.feed(r, value, r.sink)
		}
		if r.isSurplus {
			continue
		}
		for _, f := range p.feeds(r.slot) {
			// An earlier route has seen all but the feeds in test files.
			if (i >= walked || p.InTest(f.cursor.Node().Pos())) && (r.sink.Use != api.Format || !f.isConstant) {
				sink := r.sink
				sink.Stored = sink.Stored || isShared(r.slot.v)
				sink.Optional = sink.Optional || !sink.Use.IsURLText() && r.slot.function != nil && p.isOptional(f.cursor)
				p.feed(r, f.value(r.formats), sink)
			}
		}
	}
	p.walked = len(p.routes)
}

func (p *Package) feed(r *route, value *shape.Shape, sink Sink) {
	value = value.Apply(r.edits...)
	if isShared(r.slot.v) && value.Find(func(h *shape.Hole) bool { return h.Inner != nil && h.Inner.Find(r.slot.is) != nil }) != nil {
		// x.f = escape(x.f): whether a reader comes before or after is not known.
		p.prepared[r.place.Operand] = Structured
		return
	}
	from := r.place
	if from.Passed != nil {
		value = shape.Label(shape.FormPassed, value, from.Passed)
	}
	if from.Operand != nil {
		value = shape.Label(shape.FormOperand, value, from.Operand)
	}
	from.Operand, from.Passed = nil, nil
	p.resume(value, from, Landing{Sink: sink, Flow: r.flow})
}

func (s *slot) is(h *shape.Hole) bool { return h.Slot == s.id }
