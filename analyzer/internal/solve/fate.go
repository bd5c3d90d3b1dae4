package solve

import (
	"slices"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

type fates struct {
	// uses are those in the functions, and those that callees make of arguments.
	uses []eval.Use
	// spread is how much of each input's fate the arguments have met.
	spread map[*eval.Slot]spreading

	// bySite covers the first counted uses.
	bySite  map[shape.Site]api.Fate
	counted int
	marked  marks
}

type spreading struct {
	fate  api.Fate
	calls int
}

// spreadFates has each argument meet the fate of its parameter, and returns the new uses.
func (p *Package) spreadFates(added []*eval.Function) []eval.Use {
	first := len(p.uses)
	var queue []*eval.Slot
	for _, fn := range p.Functions {
		queue = append(queue, fn.Inputs...)
	}
	seen := marks{}
	meet := func(use eval.Use) {
		p.uses = append(p.uses, use)
		seen.visit(use.Text, use.Fate, (*shape.Shape).HasSlots, func(s *shape.Shape) {
			if s.Hole != nil && s.Hole.Slot != 0 && p.Slot(s.Hole.Slot).Meet(use.Fate) {
				slot := p.Slot(s.Hole.Slot)
				queue = append(queue, slot.Function.Inputs[slot.Index])
			}
		})
	}
	for _, fn := range added {
		for _, use := range fn.Uses {
			if !use.IsReturn || fn.IsOpen() {
				meet(use)
			}
		}
	}
	if p.spread == nil {
		p.spread = map[*eval.Slot]spreading{}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		input := queue[0]
		if input.Fate == 0 {
			continue
		}
		calls, before := input.Function.Calls, p.spread[input]
		p.spread[input] = spreading{input.Fate, len(calls)}
		if before.fate == input.Fate {
			calls = calls[before.calls:]
		}
		for _, b := range calls {
			if text := b.Text(input); text != nil && text != shape.Empty {
				meet(eval.Use{Text: text, Fate: input.Fate, Site: b.Site})
			}
		}
	}
	return p.uses[first:]
}

// Fates returns all that becomes of the text that is written or made at site, wherever it goes.
func (p *Package) Fates(site shape.Site) api.Fate {
	if p.bySite == nil {
		p.bySite, p.marked = map[shape.Site]api.Fate{}, marks{}
	}
	for ; p.counted < len(p.uses); p.counted++ {
		use := p.uses[p.counted]
		if use.Fate&(api.Leaves|api.Exposed) != 0 && !use.Text.TooLarge() && slices.ContainsFunc(use.Text.Choices(), func(s *shape.Shape) bool { return s.Sole() != nil }) {
			use.Fate |= api.Bare
		}
		p.marked.visit(use.Text, use.Fate, func(*shape.Shape) bool { return true }, func(s *shape.Shape) {
			if s.Hole != nil {
				p.bySite[s.Hole.Site] |= use.Fate
			} else if s.Site != nil {
				p.bySite[s.Site] |= use.Fate
			}
			for step := range s.Trace.Steps() {
				p.bySite[step.Site] |= use.Fate
			}
		})
	}
	return p.bySite[site]
}

// marks remember the fates that large shapes have met, so that shared parts are visited once.
type marks map[*shape.Shape]api.Fate

// visit calls f for the nodes of s that matter. What went into an escaper or a decoder has met its own fate there.
func (m marks) visit(s *shape.Shape, fate api.Fate, matters func(*shape.Shape) bool, f func(*shape.Shape)) {
	const fewNodes = 16
	if s == nil || !matters(s) {
		return
	}
	if s.Weight() > fewNodes {
		if m[s]&fate == fate {
			return
		}
		m[s] |= fate
	}
	f(s)
	a, b := s.A, s.B
	if s.Hole != nil && s.Hole.Template != nil {
		a, b = s.Hole.Template.Pattern, s.Hole.Template.Args
	}
	m.visit(a, fate, matters, f)
	m.visit(b, fate, matters, f)
}
