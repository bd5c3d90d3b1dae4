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
	template *shape.Template
	place    shape.Place
	sink     eval.Sink
	edits    string
}

type routing struct {
	routes, pending []*route
	known           map[*eval.Slot]map[routeKey]bool // one table of them all would outgrow the processor's cache
	byWay           map[way]int
	byUse           map[slotUse]int
	bySlot          map[*eval.Slot]int
	byRoot          map[*eval.Root][]*route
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
	key := routeKey{template: h.Template, place: r.Place, sink: r.Sink}
	if len(h.Edits) > 0 {
		key.edits = fmt.Sprint(h.Edits)
	}
	if key.sink.Use.IsURLText() {
		key.sink.Site = nil
		if r.Place.State.Parts == shape.Start {
			// A base is never blamed, so its many uses can share one route.
			r.Place.Operand, r.Place.Passed = nil, nil
			key.place = r.Place
		}
	}
	if key.sink.Use == api.Literal {
		// All that matters of a file's name is whether it is encoded, so its many uses can share one route.
		key.sink.Site, key.place = nil, shape.Place{}
	}
	known := p.known[r.slot]
	if known == nil {
		known = map[routeKey]bool{}
		p.known[r.slot] = known
	}
	if !known[key] {
		known[key] = true
		p.pending = append(p.pending, r)
	}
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
			p.feed(r, p.filled(r, text), Landing{Sink: r.Sink, Flow: r.flow})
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
	p.feed(r, p.filled(r, text), at)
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
	p.feed(r, text, at)
}

func (p *Package) feed(r *route, text *shape.Shape, at Landing) {
	from := r.Place
	if from.Passed != nil {
		text = shape.Label(shape.FormPassed, text, from.Passed)
	}
	if from.Operand != nil {
		text = shape.Label(shape.FormOperand, text, from.Operand)
	}
	from.Operand, from.Passed = nil, nil
	p.resume(text, from, r.trace, at)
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
