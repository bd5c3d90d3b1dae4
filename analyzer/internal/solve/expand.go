package solve

import (
	"slices"

	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// Expand returns s with each slot replaced by all that can be put in it.
func (p *Package) Expand(s *shape.Shape) *shape.Shape {
	return s.Fill(func(h *shape.Hole) *shape.Shape { return p.Contents(p.Slot(h.Slot)) }).Bounded()
}

// maxFeeds bounds the feeds that are gathered for one slot, through all the slots in between.
const maxFeeds = 256

// Contents returns all that can be put in a slot. Each slot is worked out from the start,
// so that the answer does not depend on which was asked for first.
func (p *Package) Contents(s *eval.Slot) *shape.Shape {
	if p.contents[s] == nil {
		p.contents[s] = (&gathering{Package: p, budget: maxFeeds}).gather(s)
	}
	return p.contents[s]
}

type gathering struct {
	*Package
	open   []*eval.Slot
	budget int
}

func (g *gathering) gather(s *eval.Slot) *shape.Shape {
	if slices.Contains(g.open, s) {
		return shape.Empty // a cycle adds nothing
	}
	if g.budget -= 1 + g.feedCount(s); g.budget < 0 {
		return shape.Untraced(s)
	}
	g.open = append(g.open, s)
	defer func() { g.open = g.open[:len(g.open)-1] }()
	var all *shape.Shape
	add := func(text *shape.Shape) {
		if text != nil && (all == nil || !all.TooLarge()) {
			all = shape.Either(all, text.Fill(func(h *shape.Hole) *shape.Shape { return g.gather(g.Slot(h.Slot)) }))
		}
	}
	add(g.outside(s))
	for i := range g.feedCount(s) {
		if s.Kind != eval.Shared {
			add(s.Function.Calls[i].Text(s))
		} else {
			add(g.stores[s.Var][i].Text(s).Apply(shape.Edit{Verb: shape.Share}))
		}
	}
	if all == nil {
		return shape.Untraced(s)
	}
	return all.Bounded()
}
