package eval

import (
	"fmt"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/shape"
)

// String returns the summary in words, such as: returns "/a/"+url.PathEscape(name); name goes to url.PathEscape
func (p *Portable) String() string {
	if p.IsFreeText {
		return "free text"
	}
	var clauses []string
	say := func(format string, args ...any) { clauses = append(clauses, fmt.Sprintf(format, args...)) }
	for _, c := range p.Calls {
		say("calls %s(%s)", p.value(c.Func), p.values(c.Args))
	}
	for _, c := range p.Cells {
		say("sets %s = %s", p.place(c.At), p.value(c.Content))
	}
	if len(p.Results) > 0 && (len(p.Results) > 1 || !p.Results[0].IsNone) {
		say("returns %s", p.values(p.Results))
	}
	for _, v := range p.Verdicts {
		say("%t for %s", v.Passed, p.text(v.Text))
	}
	for _, given := range p.Given {
		say("parameter %d is given %s", given.Param, p.text(given.Text))
	}
	for _, r := range p.Routes {
		api := r.API
		if api == "" {
			api = "a URL"
		}
		if r.State.Parts == shape.Verbatim {
			say("%s goes to %s", p.text(r.Piece), api)
		} else {
			say("%s is in the %s of %s", p.text(r.Piece), shape.Place{State: r.State, Ahead: r.Ahead}.Part(), api)
		}
	}
	return strings.Join(clauses, "; ")
}

func (p *Portable) slot(number int) string {
	if number == 0 {
		return "lost"
	}
	switch s := p.Slots[number-1]; {
	case s.Parent == 0 && s.Kind == Input:
		return p.Inputs[s.Index].Name
	case s.Parent == 0 && s.Kind == Outcome:
		return "outcome"
	case s.Parent == 0:
		return "unknown"
	default:
		return p.slot(s.Parent) + describeStep(s.Key)
	}
}

func describeStep(key string) string {
	switch s := (step{key: key}); {
	case s.isField():
		return "." + key
	case s.isEntry():
		return "[" + key + "]"
	case s.isWild():
		return key
	}
	return "" // as in Go, following a pointer is implicit
}

func (p *Portable) place(r PortableRef) string {
	name := fmt.Sprint("new", r.Object)
	if r.Slot != 0 {
		name = p.slot(r.Slot)
	}
	for _, key := range r.Path {
		name += describeStep(key)
	}
	return name
}

func (p *Portable) text(text shape.Portable) string {
	return text.Import(func(slot int) int { return slot }).Describe(p.slot)
}

func (p *Portable) values(list []PortableValue) string {
	var all []string
	for _, v := range list {
		all = append(all, p.value(v))
	}
	return strings.Join(all, ", ")
}

func (p *Portable) value(v PortableValue) string {
	if v.IsNone {
		return "_"
	}
	var choices, parts []string
	if v.Text != nil {
		choices = append(choices, p.text(*v.Text))
	}
	for _, s := range v.Slots {
		choices = append(choices, p.slot(s))
	}
	if v.Inline != nil {
		choices = append(choices, p.value(*v.Inline))
	} else {
		for _, r := range v.Refs {
			choices = append(choices, "&"+p.place(r))
		}
	}
	for _, fn := range v.Funcs {
		if fn.Row != nil {
			choices = append(choices, fn.Row.Name)
		} else {
			choices = append(choices, "func{"+fn.Summary.String()+"}")
		}
	}
	for _, part := range v.Parts {
		parts = append(parts, part.Key+": "+p.value(part.Value))
	}
	if text := strings.Join(choices, " or "); len(parts) == 0 && text != "" {
		return text
	}
	return strings.Join(choices, " or ") + "{" + strings.Join(parts, ", ") + "}"
}
