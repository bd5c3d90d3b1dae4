package rule

import (
	"cmp"
	"fmt"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// A report is a finding whose tier and fix have not been decided yet.
type report struct {
	Finding
	c       *checker
	signals evidence.Case
	// landings are those of the text at the finding. The first is the one that is shown.
	landings []landing
	covers   bool // mending it also mends what later rules find inside it
	offer    *offer
	isSafe   bool // its fix has been judged, and found safe
	// problem is the message without its remedy, if that is an escaping.
	problem string
	remedy  escaping
}

// report records a finding with what the rule has established of it.
func (c *checker) report(claim evidence.Signal, site shape.Site, format string, args ...any) *report {
	r := &report{c: c, Finding: Finding{Rule: c.rule, Message: fmt.Sprintf(format, args...)}}
	r.signals.Add(claim, "")
	if isPlace(site) {
		r.Pos, r.End = site.Pos(), site.End()
		c.found = append(c.found, r)
	}
	return r
}

// advise ends the message with the way to escape the text.
func (r *report) advise(how escaping) *report {
	r.problem, r.remedy = r.Message, how
	r.Message += "; use " + how.title
	return r
}

// mismatchIf is the claim of a rule that is sure of its case only under a condition.
func mismatchIf(isSure bool) evidence.Signal {
	if isSure {
		return evidence.Mismatch
	}
	return evidence.Possible
}

func isPlace(site shape.Site) bool { return shape.Here(site) && site.Pos().IsValid() }

// signal records a signal if it holds.
func (r *report) signal(s evidence.Signal, holds bool) *report {
	if holds {
		r.signals.Add(s, "")
	}
	return r
}

// note points to another place that explains the finding, unless the finding covers it.
func (r *report) note(site shape.Site, message string) *report {
	if isPlace(site) && (site.End() <= r.Pos || site.Pos() >= r.End) {
		r.Related = append(r.Related, analysis.RelatedInformation{Pos: site.Pos(), End: site.End(), Message: message})
	}
	return r
}

// along ties the finding to a landing, which gives it a trace and the signals that hold for any rule.
func (r *report) along(l landing) *report {
	r.landings = append(r.landings, l)
	if h := l.Piece.Hole; h != nil {
		r.signal(evidence.SettingUnseen, h.Needs != "" && !r.c.engine.Sets(h.Needs))
	}
	r.signal(evidence.TakenEitherWay, l.Sink.Use == api.Path && r.c.isAlsoTakenAsURL(l))
	return r.signal(evidence.MaybeNoURL, l.State.Evidence == shape.Weak).signal(evidence.SharedField, l.Sink.Crowded)
}

// explain puts the signals and the first landing's trace into words.
func (r *report) explain() {
	r.Reason = r.signals.String()
	if len(r.landings) == 0 {
		return
	}
	l := r.landings[0]
	source := sourceOf(l)
	r.step(source, describeSource(l))
	r.noteCallee(source)
	steps := slices.Collect(l.Trace.Steps())
	joined := slices.IndexFunc(steps, func(step shape.Step) bool { return r.c.isJoinedAt(step.Site) })
	if joined < 0 {
		joined = len(steps)
	}
	r.steps(steps[:joined])
	if l.Sink.Use.IsURLText() && l.Operand != source {
		r.step(l.Operand, "it is joined into "+place(l))
	}
	r.steps(steps[joined:])
	r.step(l.Sink.Site, describeSink(l.Sink))
	if l.Sink.Foreign {
		r.noteCallee(l.Sink.Site)
	}
}

func (r *report) steps(steps []shape.Step) {
	for _, step := range steps {
		r.step(step.Site, describeStep(step))
	}
}

func (r *report) step(site shape.Site, message string) {
	if isPlace(site) {
		r.Trace = append(r.Trace, analysis.RelatedInformation{Pos: site.Pos(), End: site.End(), Message: message})
	}
}

// noteCallee points to the function of another package whose summary the finding rests on.
func (r *report) noteCallee(site shape.Site) {
	call := r.c.at(site)
	if callee := call.Object(); call.call() != nil && call.row() == nil && callee != nil && callee.Pkg() != r.c.pass.Pkg && r.restsOn(site) {
		r.Related = append(r.Related, analysis.RelatedInformation{Pos: callee.Pos(), Message: show(call.call().Fun) + " is declared here"})
	}
}

func (r *report) restsOn(call shape.Site) bool {
	l := r.landings[0]
	return l.Sink.Site == call || l.Piece.Hole != nil && l.Piece.Hole.From != ""
}

func describeSource(l landing) string {
	h := l.Piece.Hole
	if h == nil {
		return "the text is written here"
	}
	if slot, ok := h.Site.(*eval.Slot); ok {
		return slot.Name() + " can be set from outside"
	}
	if _, isExpr := h.Site.(ast.Expr); isExpr && h.From != "" {
		return "the value comes from " + h.From
	}
	return "the value comes from here"
}

func describeStep(step shape.Step) string {
	switch step.Action {
	case shape.Passed:
		return "it is passed to " + step.Name
	case shape.Carried:
		return "it goes to " + step.Name + " inside " + show(step.Site)
	case shape.Returned:
		return "it is returned by " + step.Name
	case shape.Captured:
		return "it is captured by a function literal"
	}
	return "it is stored in " + cmp.Or(step.Name, "a map or channel")
}

func describeSink(sink eval.Sink) string {
	switch {
	case sink.Foreign:
		return "it is used here, in a call that leads to " + cmp.Or(sink.API, "a URL")
	case sink.API == "":
		return "it is used here"
	}
	return "it is used here, by " + sink.API
}

// isClearerThan chooses between two reports of one mistake by what they say, rather than by which was met first.
func (r *report) isClearerThan(other *report) bool {
	return cmp.Or(cmp.Compare(r.distance(), other.distance()), cmp.Compare(r.Message, other.Message)) < 0
}

// distance counts the steps from the source to the sink.
func (r *report) distance() int {
	if len(r.landings) == 0 {
		return 0
	}
	return len(slices.Collect(r.landings[0].Trace.Steps()))
}

func (r *report) tier() int {
	if r.Strict {
		return 1
	}
	return 0
}
