package shape

import "iter"

// A Step is one thing that happens to text on its way from source to sink.
type Step struct {
	Action Action
	Site   Site
	Name   string // of the function, field or variable
}

// Action is the kind of a Step.
type Action uint8

// The actions.
const (
	Passed   Action = iota // to a parameter
	Returned               // by a function
	Stored                 // in a field or a package variable
	Carried                // to a parameter, inside something else
	Captured               // by a function literal
)

// A Trace is a sequence of steps. Traces share their parts, and nil is the empty one.
type Trace struct {
	step          Step
	before, after *Trace
	length        int
}

// maxSteps bounds a trace. A longer one keeps its start.
const maxSteps = 32

// Then returns the steps of t followed by those of next.
func (t *Trace) Then(next *Trace) *Trace {
	switch {
	case t == nil:
		return next
	case next == nil || t.length >= maxSteps:
		return t
	case t.length+next.length > maxSteps:
		return t.Then(next.before)
	}
	return &Trace{before: t, after: next, length: t.length + next.length}
}

// Steps yields the steps in order.
func (t *Trace) Steps() iter.Seq[Step] {
	return func(yield func(Step) bool) { t.each(yield) }
}

func (t *Trace) each(yield func(Step) bool) bool {
	switch {
	case t == nil:
		return true
	case t.before == nil:
		return yield(t.step)
	}
	return t.before.each(yield) && t.after.each(yield)
}

// After returns s as it is once it has taken a step.
func (s *Shape) After(step Step) *Shape {
	form := FormVia
	if step.Action == Passed || step.Action == Stored {
		form = FormPassed
	}
	if s == Empty || s.Form == FormText && form == FormVia {
		return s
	}
	return s.through(form, step.Site, &Trace{step: step, length: 1})
}

func (s *Shape) isStep() bool { return s.Form == FormPassed || s.Form == FormVia }

// through labels s with steps. Labels in a row become one, so a long way adds no weight.
func (s *Shape) through(form Form, site Site, trace *Trace) *Shape {
	if s.isStep() {
		// Only the argument nearest the source is ever blamed.
		if s.Form == FormPassed || form == FormVia {
			form, site = s.Form, s.Site
		}
		s, trace = s.A, s.Trace.Then(trace)
	}
	labelled := Label(form, s, site)
	labelled.Trace = trace
	return labelled
}
