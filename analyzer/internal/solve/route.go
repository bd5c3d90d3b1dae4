package solve

import (
	"fmt"
	"slices"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// A route is a place where a slot lands.
type route struct {
	eval.Route
	slot  *eval.Slot
	flow  int
	trace *shape.Trace
	// fed counts the feeds that have been walked, and isStarted covers the one from out of sight.
	fed       int
	isStarted bool
}

// A routeKey tells the routes of one slot apart.
type routeKey struct {
	destination int32
	passed      shape.Site
}

// A destination is all of a route that stays the same along a chain of calls. Its number keeps the keys small.
type destination struct {
	template *shape.Template
	place    shape.Place
	sink     eval.Sink
	edits    string
}

type routing struct {
	routes       []*route
	waiting      []*slotRoutes // those with pending routes
	destinations map[destination]int32
	bySlot       map[*eval.Slot]*slotRoutes
	byRoot       map[*eval.Root][]*route
}

// slotRoutes keeps together all that is counted of one slot, since tables of all slots would outgrow the processor's cache.
type slotRoutes struct {
	slot    *eval.Slot
	known   map[routeKey]bool
	pending []*route
	// These count the routes that were admitted.
	byWay map[way]int
	byUse map[api.Use]int
}

func (p *Package) addRoute(r *route) {
	h := r.Piece.Hole
	number := h.Slot
	if h.Template != nil {
		number = h.Template.Awaits()
	}
	if number == 0 {
		return
	}
	r.slot = p.Slot(number)
	to := destination{template: h.Template, place: r.Place, sink: r.Sink}
	if len(h.Edits) > 0 {
		to.edits = fmt.Sprint(h.Edits)
	}
	if to.sink.Use.IsURLText() {
		to.sink.Site = nil
		if r.Place.State.Parts == shape.Start {
			// A base is never blamed, so its many uses can share one route.
			r.Place.Operand, r.Place.Passed = nil, nil
			to.place = r.Place
		}
	}
	if to.sink.Use == api.Literal {
		// All that matters of a file's name is whether it is encoded, so its many uses can share one route.
		to.sink.Site, to.place = nil, shape.Place{}
	}
	own := p.bySlot[r.slot]
	if own == nil {
		own = &slotRoutes{slot: r.slot, known: map[routeKey]bool{}, byWay: map[way]int{}, byUse: map[api.Use]int{}}
		p.bySlot[r.slot] = own
	}
	if key := p.keyOf(to); !own.known[key] {
		own.known[key] = true
		if own.pending = append(own.pending, r); len(own.pending) == 1 {
			p.waiting = append(p.waiting, own)
		}
	}
}

func (p *Package) keyOf(to destination) routeKey {
	passed := to.place.Passed
	to.place.Passed = nil
	number, ok := p.destinations[to]
	if !ok {
		number = int32(len(p.destinations))
		p.destinations[to] = number
	}
	return routeKey{number, passed}
}

// followRoutes walks the feeds of every route, one generation at a time, since each may add routes.
func (p *Package) followRoutes() {
	p.admitPending(0)
	for done, generation := 0, 1; done < len(p.routes); generation++ {
		for ; done < len(p.routes); done++ {
			p.followRoute(p.routes[done])
		}
		p.admitPending(generation)
	}
}

func (p *Package) followRoute(r *route) {
	if !r.isStarted {
		r.isStarted = true
		if text := p.outside(r.slot); text != nil {
			p.resume(p.filled(r, text), r.Place, r.trace, Landing{Sink: r.Sink, Flow: r.flow})
		}
	}
	for ; r.fed < p.feedCount(r.slot); r.fed++ {
		if r.slot.Kind == eval.Shared {
			p.feedStore(r, p.stores[r.slot.Var][r.fed])
		} else {
			p.feedCall(r, r.slot.Function.Calls[r.fed])
		}
	}
}

func (p *Package) feedCount(s *eval.Slot) int {
	switch {
	case s.Kind == eval.Shared:
		return len(p.stores[s.Var])
	case s.Function != nil:
		return len(s.Function.Calls)
	}
	return 0
}

// outside returns what code that is out of sight can put in a slot, or nil if there is none.
func (p *Package) outside(s *eval.Slot) *shape.Shape {
	switch {
	case s.Kind == eval.Shared:
		if contents := p.ForeignContents(s.Var); contents != nil {
			return contents.Resite(s).Apply(shape.Edit{Verb: shape.Share})
		}
		if p.IsClosed(s.Var) && len(p.stores[s.Var]) > 0 {
			return nil
		}
	case s.Function == nil:
	case !s.Function.IsOpen(), s.Kind == eval.Input && s.Function.IsCaptured(s.Index):
		return nil
	default:
		if given := p.Given(s); given != nil {
			return given.Resite(s)
		}
	}
	return s.Outside()
}

// filled returns the piece of a route with text in its slot.
func (p *Package) filled(r *route, text *shape.Shape) *shape.Shape {
	return r.Piece.Fill(func(h *shape.Hole) *shape.Shape {
		if p.Slot(h.Slot) == r.slot {
			return text
		}
		return nil
	})
}

func (p *Package) feedStore(r *route, store eval.Store) {
	text := store.Text(r.slot)
	isOwn := func(h *shape.Hole) bool { return h.Slot != 0 && p.Slot(h.Slot).Holder() == r.slot.Var }
	if text.Find(func(h *shape.Hole) bool { return h.Inner != nil && h.Inner.Find(isOwn) != nil }) != nil {
		// x.f = escape(x.f): whether a reader comes before or after is not known.
		p.prepared[r.Place.Operand], p.prepared[r.Place.Passed] = Structured, Structured
		return
	}
	at := Landing{Sink: r.Sink, Flow: r.flow}
	at.Sink.Shared = true
	at.Sink.Crowded = at.Sink.Crowded || p.isCrowded(r.slot)
	p.resume(p.filled(r, text), r.Place, r.trace, at)
}

// isCrowded reports whether a field or variable can be given text in more than one place. Clearing it gives it none.
func (p *Package) isCrowded(s *eval.Slot) bool {
	const fewStores = 8
	stores := p.stores[s.Var]
	if len(stores) > fewStores || !p.IsClosed(s.Var) {
		return true
	}
	isEmpty := func(store eval.Store) bool { return store.Text(s) == shape.Empty }
	return len(stores) > 1 && len(slices.DeleteFunc(slices.Clone(stores), isEmpty)) > 1
}

func (p *Package) feedCall(r *route, b *eval.Binding) {
	text := b.Fill(p.Package, r.Piece)
	if text == r.Piece || r.Sink.Use == api.Format && b.Argument(r.slot.Index).Constant() != nil {
		return
	}
	at := Landing{Sink: r.Sink, Flow: r.flow}
	at.Sink.Optional = at.Sink.Optional || !at.Sink.Use.IsURLText() && b.IsOptional(p.Package)
	if b.Callee.IsForeign() {
		p.flows++
		at.Flow, at.Alone = p.flows, !r.Sink.Optional && text.Sole() != nil
		at.Sink.Site = b.Site
		at.Sink.Shared, at.Sink.Crowded = at.Sink.Shared || b.IsStore, at.Sink.Crowded || b.IsStore
	}
	p.resume(text, r.Place, r.trace, at)
}

// Routes returns the places where the slots under a root land, as far as that concerns another package.
func (p *Package) Routes(root *eval.Root) []eval.Route {
	var all []eval.Route
	for _, r := range p.byRoot[root] {
		if concernsCallers(r) {
			all = append(all, r.Route)
		}
	}
	return all
}

// concernsCallers leaves out that text is split, as any parser does, and that it is misused as a
// format, which is the package's own mistake.
func concernsCallers(r *route) bool {
	if r.Sink.Use != api.Format {
		return !slices.Contains([]api.Use{api.SplitPath, api.SplitPair}, r.Sink.Use)
	}
	fn := r.slot.Function
	if fn == nil || fn.Object == nil {
		return false
	}
	_, formats := eval.FormatIndex(fn.Object.Signature())
	return formats && r.slot.Index == len(fn.Inputs)-2
}
