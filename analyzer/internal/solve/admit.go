package solve

import (
	"cmp"
	"slices"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// A way is a slot's routes to one place, whatever is done to the text in between.
type way struct {
	part          shape.Part
	use           api.Use
	operand, sink shape.Site
	isEdited      bool
}

// wayOf gives all routes without edits one way, since they are not counted.
func wayOf(r *route) way {
	if len(r.Piece.Hole.Edits) == 0 {
		return way{}
	}
	w := way{r.Place.Part(), r.Sink.Use, r.Place.Operand, r.Sink.Site, true}
	if w.use.IsURLText() {
		w.sink = nil
	}
	return w
}

// maxVariants bounds the edited routes of one way, but for the first to be met: a cycle such as r.Src = trim(r.Src)
// gives every sequence of its edits. Each way has its own count, so other sinks and callers do not change what fits.
const maxVariants = 4

// A slot's feeds are followed along minRoutes routes for each use, and along more while that makes at most maxWalks walks.
// A route of a late generation counts for more, or a chain of calls would carry the routes of every link to its end.
const (
	minRoutes = 16
	maxWalks  = 4096
	// maxFullUses is how many uses of one slot can each take that much.
	maxFullUses = 4
)

// admitPending takes the new routes that fit the bounds. The text on any other is lost.
func (p *Package) admitPending(generation int) {
	waiting := p.waiting
	p.waiting = nil
	var refused []*route
	for _, own := range waiting {
		refused = append(refused, own.admit(max(p.feedCount(own.slot), generation, minRoutes/4))...)
		p.byRoot[own.slot.Root] = append(p.byRoot[own.slot.Root], own.pending...)
		p.routes, own.pending = append(p.routes, own.pending...), own.pending[:0]
	}
	for _, r := range refused {
		p.current = Landing{Sink: r.Sink, Flow: r.flow}
		r.Place.Passed = nil // where a bound is met is no place for a finding
		p.land(shape.Stop{Place: r.Place, Piece: shape.Untraced(r.Piece.Hole.Site), Trace: r.trace})
	}
}

// admit returns the pending routes that do not fit, if each takes so many walks, and leaves the others.
func (s *slotRoutes) admit(walks int) []*route {
	fits := func(b batch, count int) bool {
		return count <= minRoutes || b.templates == 0 && count*walks <= maxWalks
	}
	var varied []*route
	if slices.ContainsFunc(s.pending, func(r *route) bool { return wayOf(r).isEdited }) {
		varied = sift(&s.pending, s.byWay, wayOf, func(w way, _ batch, count int) bool {
			return !w.isEdited || s.byWay[w] == 0 || count <= maxVariants
		})
	}
	crowded := sift(&s.pending, s.byUse, func(r *route) api.Use { return r.Sink.Use }, func(_ api.Use, b batch, count int) bool {
		return fits(b, count)
	})
	overall := sift(&s.pending, s.byUse, func(*route) api.Use { return anyUse }, func(_ api.Use, b batch, count int) bool {
		return fits(b, count/maxFullUses)
	})
	return slices.Concat(varied, crowded, overall)
}

// anyUse counts the routes of all uses together.
const anyUse = ^api.Use(0)

// A batch is the new routes that are equally plain.
type batch struct{ templates, edits int }

func batchOf(r *route) batch {
	b := batch{edits: len(r.Piece.Hole.Edits)}
	if isTemplate(r.Piece) {
		b.templates = 1
	}
	return b
}

// sift adds routes to the count of their bound in batches, the plainest first, and moves out those that do not fit.
// A batch is taken whole or not at all, so that the order in which routes were met changes nothing.
func sift[Bound comparable](routes *[]*route, counts map[Bound]int, boundOf func(*route) Bound, fits func(bound Bound, b batch, count int) bool) (refused []*route) {
	type group struct {
		bound Bound
		batch
	}
	sizes, groups := map[group]int{}, make([]group, 0, 4)
	for _, r := range *routes {
		g := group{boundOf(r), batchOf(r)}
		if sizes[g]++; sizes[g] == 1 {
			groups = append(groups, g)
		}
	}
	slices.SortFunc(groups, func(a, b group) int {
		return cmp.Or(cmp.Compare(a.templates, b.templates), cmp.Compare(a.edits, b.edits))
	})
	isAnyRefused := false
	for _, g := range groups {
		if count := counts[g.bound] + sizes[g]; fits(g.bound, g.batch, count) {
			counts[g.bound] = count
		} else {
			sizes[g], isAnyRefused = 0, true
		}
	}
	if isAnyRefused {
		*routes = slices.DeleteFunc(*routes, func(r *route) bool {
			isRefused := sizes[group{boundOf(r), batchOf(r)}] == 0
			if isRefused {
				refused = append(refused, r)
			}
			return isRefused
		})
	}
	return refused
}
