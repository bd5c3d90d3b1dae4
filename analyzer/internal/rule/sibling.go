package rule

import (
	"cmp"
	"fmt"
	"go/ast"

	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// A spot is a place that many URLs of a package share: the segment after one word of a route,
// the value of one key, or one argument of a function. name is that of the value there.
type spot struct{ where, name string }

// A habit is how a package treats the values at one spot.
type habit struct{ escaped, raw int }

type habits map[spot]habit

// spotOf returns the spot of a landing and the expression that stands there, or no expression.
func spotOf(l landing) (string, shape.Site) {
	if l.Operand == shape.Elsewhere {
		for step := range l.Trace.Steps() {
			if step.Site == l.Passed {
				return "the same argument of " + step.Name, l.Passed
			}
		}
	}
	switch {
	case l.State.Word == "":
	case l.Part() == shape.Path && l.State.Prev == '/':
		return "/" + l.State.Word + "/", l.Operand
	case l.Part() == shape.Value:
		return l.State.Word + "=", l.Operand
	}
	return "", nil
}

func (c *checker) countHabits() {
	c.habits = habits{}
	seen := map[shape.Site]bool{}
	for l, h := range c.holesIn(shape.Path | shape.Value) {
		where, site := spotOf(l)
		if site == nil || seen[site] {
			continue
		}
		seen[site] = true
		if h.Coding.IsEscaped() {
			at := spot{where, cmp.Or(nameOf(c.at(site).source().arg(0).site()), c.inputName(h))}
			c.habits[at] = habit{c.habits[at].escaped + 1, c.habits[at].raw}
		} else if h.Bytes.Has('?') && !h.Lost {
			at := spot{where, nameOf(site)}
			c.habits[at] = habit{c.habits[at].escaped, c.habits[at].raw + 1}
		}
	}
}

// weighSiblings adds what the package does with values of the same name at the same spot.
func (r *report) weighSiblings(l landing, site ast.Expr) *report {
	if r.c.habits == nil {
		r.c.countHabits()
	}
	where, _ := spotOf(l)
	known := r.c.habits[spot{where, nameOf(site)}]
	detail := fmt.Sprintf("escaped in %d of %d other uses of %s", known.escaped, known.escaped+max(known.raw-1, 0), where)
	switch {
	case known.escaped == 0 || known.escaped < known.raw: // a stray escape among many shows nothing
	case known.escaped == 1:
		r.signals.Add(evidence.SiblingEscapes, detail)
	default:
		r.signals.Add(evidence.SiblingsEscape, detail)
	}
	return r
}
