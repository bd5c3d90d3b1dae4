package eval

import (
	"cmp"
	"go/types"
	"html"
	"regexp"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/analyzer/internal/tmpl"
)

// A renderer runs templates on values. Each URL that they print becomes a shape whose operands are the actions.
type renderer struct {
	*catalogue
	f      *frame
	hasRun map[*tmpl.Definition]bool
	done   map[templateRun]bool
	common map[string]*datum // the entries of any page's data, by key
	active []*template
	page   *tmpl.Source // the file whose definitions a layout gets, if that is known
	budget int
	output
}

// maxTemplateSteps bounds the nodes that are run with data. The templates left over are run without.
const maxTemplateSteps = 1 << 18

type templateRun struct {
	*template
	dot  *Value
	page *pageData
	heap *heap
}

// output is what has been printed so far.
type output struct {
	context tmpl.Context
	url     *shape.Shape // the one that is not finished yet
	last    *tmpl.Expr   // the last action in it
	whole   *shape.Shape // of a text template
}

// A scope is one run of one template.
type scope struct {
	*renderer
	*template
	variables []variable
}

type variable struct {
	name string
	datum
}

// render runs a template from its start, and returns what it prints unless that is HTML.
func (r *renderer) render(t *template, data datum, memory *heap) *shape.Shape {
	r.f.heap, r.output = memory, output{context: tmpl.Start(t.isHTML), url: shape.Empty, whole: shape.Empty}
	r.run(t, data)
	r.finishURL(t.isHTML)
	return r.whole
}

func (r *renderer) run(t *template, dot datum) {
	key := templateRun{t, dot.value, dot.page, r.f.heap}
	isWhole := t.isHTML && r.context == tmpl.Start(true)
	if r.budget < 0 || slices.Contains(r.active, t) || isWhole && r.done[key] {
		r.append(lost.text, nil)
		return
	}
	r.done[key], r.hasRun[t.Definition] = isWhole, true
	r.active = append(r.active, t)
	(&scope{r, t, []variable{{"$", dot}}}).list(t.Root, dot)
	r.active = r.active[:len(r.active)-1]
}

func (s *scope) list(list *parse.ListNode, dot datum) {
	if list == nil {
		return
	}
	s.budget -= len(list.Nodes)
	for _, node := range list.Nodes {
		switch n := node.(type) {
		case *parse.TextNode:
			s.text(string(n.Text))
		case *parse.ActionNode:
			s.action(n.Pipe, dot)
		case *parse.IfNode:
			s.branch(&n.BranchNode, dot)
		case *parse.WithNode:
			s.branch(&n.BranchNode, dot)
		case *parse.RangeNode:
			s.branch(&n.BranchNode, dot)
		case *parse.TemplateNode:
			s.include(n, dot)
		}
	}
}

func (s *scope) text(text string) {
	if !s.isHTML {
		s.whole = shape.Concat(s.whole, shape.Text(text, nil))
	}
	for text != "" {
		after, n, ends := s.context.Next(text)
		switch piece := text[:n]; {
		case ends:
			s.finishURL(s.isHTML)
		case s.context.IsFollowed():
			if s.isHTML {
				piece = unescapeAttribute(piece)
			}
			s.url = shape.Concat(s.url, shape.Text(piece, nil))
		}
		s.context, text = after, text[n:]
	}
}

var characterReference = regexp.MustCompile(`&#?\w+;`)

// unescapeAttribute decodes "&amp;", but leaves "&copy=1" alone, as a browser does in an attribute.
func unescapeAttribute(text string) string {
	return characterReference.ReplaceAllStringFunc(text, html.UnescapeString)
}

func (r *renderer) append(text *shape.Shape, action *tmpl.Expr) {
	switch {
	case !r.context.IsFollowed():
	case action == nil:
		r.url, r.whole = shape.Concat(r.url, text), shape.Concat(r.whole, text)
	default:
		r.url, r.whole, r.last = shape.Append(r.url, text, action), shape.Append(r.whole, text, action), action
	}
}

func (r *renderer) finishURL(isHTML bool) {
	switch {
	case r.last == nil:
	case r.context.InField():
		r.f.sink(r.url, Sink{Use: api.Text, API: api.FormField, Site: r.last}, api.Stored)
	case isHTML:
		r.f.sink(r.url, Sink{Use: api.URL, API: "the " + r.context.Attribute + " attribute", Site: r.last}, api.Stored)
	default:
		r.f.useAs(textValue(r.url), Use{Fate: api.Leaves, Site: r.last})
	}
	r.url, r.last = shape.Empty, nil
}

func (s *scope) action(pipe *parse.PipeNode, dot datum) {
	if len(pipe.Decl) > 0 {
		s.declare(pipe, s.pipeline(pipe, dot))
		return
	}
	if s.context = s.context.AtAction(); !s.context.IsFollowed() {
		return
	}
	action := s.Source.Expr(pipe)
	d := s.pipeline(pipe, dot)
	d.expr = action
	text := s.printed(d)
	if s.context.Escapes() && !endsInURLQuery(pipe) && !isTrustedURL(d.concrete().t) {
		if d.mayBeTrusted() {
			text = lost.text // it comes out escaped, but whether twice is not known
		}
		text = s.escaped(api.AutoEscaper, s.asNamed(text, action), action, action)
	}
	if s.isHTML {
		text = withoutSpaces(text)
	}
	s.append(hinted(text, d.node()), action)
}

// asNamed lets an action's name say that its text is a URL, which keeps its own escapes inside another's query.
func (r *renderer) asNamed(text *shape.Shape, action *tmpl.Expr) *shape.Shape {
	isHalfEscaped := func(h *shape.Hole) bool { return h.Coding == shape.HalfEscaped }
	if text.Find(isHalfEscaped) == nil || !evidence.Suggests(action.ValueName(), evidence.URL) {
		return text
	}
	return r.expand(text).MapHoles(func(h *shape.Hole) { h.Hinted = true })
}

// withoutSpaces drops the samples that go wrong by a space, which html/template escapes anywhere in a URL.
func withoutSpaces(text *shape.Shape) *shape.Shape {
	hasSpace := func(h *shape.Hole) bool { return strings.Contains(h.Sample, " ") && h.Coding.MayBeRaw() }
	if text.Find(hasSpace) == nil {
		return text
	}
	return text.MapHoles(func(h *shape.Hole) {
		if hasSpace(h) {
			h.Sample = ""
		}
	})
}

// endsInURLQuery reports whether html/template leaves out its own escaper for the last command.
func endsInURLQuery(pipe *parse.PipeNode) bool {
	name, ok := pipe.Cmds[len(pipe.Cmds)-1].Args[0].(*parse.IdentifierNode)
	return ok && name.Ident == api.URLQuery.Name
}

// declare binds the variables of a pipeline, the last to the last value. An assignment may be in a branch, so it adds to what was there.
func (s *scope) declare(pipe *parse.PipeNode, values ...datum) {
	for i, name := range pipe.Decl {
		value := values[max(len(values)-len(pipe.Decl)+i, 0)]
		if v := s.variable(name.Ident[0]); v != nil && pipe.IsAssign {
			v.datum = s.either(v.datum, value)
		} else {
			s.variables = append(s.variables, variable{name.Ident[0], value})
		}
	}
}

func (s *scope) variable(name string) *variable {
	for i, v := range slices.Backward(s.variables) {
		if v.name == name {
			return &s.variables[i]
		}
	}
	return nil
}

func (s *scope) branch(n *parse.BranchNode, dot datum) {
	outer, inner := len(s.variables), dot
	switch {
	case n.NodeType == parse.NodeRange:
		var key datum
		key, inner = s.ranged(s.pipeline(n.Pipe, dot))
		s.declare(n.Pipe, key, inner)
	case n.NodeType == parse.NodeWith:
		inner = s.pipeline(n.Pipe, dot)
		s.declare(n.Pipe, inner)
	case len(n.Pipe.Decl) > 0:
		s.declare(n.Pipe, s.pipeline(n.Pipe, dot))
	}
	before, declared := s.output, len(s.variables)
	s.list(n.List, inner)
	taken := s.output
	if n.NodeType == parse.NodeRange {
		taken.url, taken.whole = shape.Loop(before.url, before.url, taken.url), shape.Loop(before.whole, before.whole, taken.whole)
	}
	s.output, s.variables = before, s.variables[:declared]
	s.list(n.ElseList, dot)
	s.output, s.variables = taken.join(s.output), s.variables[:outer]
}

func (o output) join(other output) output {
	if o.last == nil {
		o.last = other.last
	}
	return output{o.context.Join(other.context), shape.Either(o.url, other.url), o.last, shape.Either(o.whole, other.whole)}
}

func (s *scope) include(n *parse.TemplateNode, dot datum) {
	data := lostDatum
	if n.Pipe != nil {
		data = s.pipeline(n.Pipe, dot)
	}
	named := slices.DeleteFunc(slices.Clone(s.set.templates), func(t *template) bool { return !t.answersTo(n.Name) || t.isHTML != s.isHTML })
	// Pages that share a layout each define the same names.
	isElsewhere := func(t *template) bool { return t.Source != cmp.Or(s.page, s.active[0].Source) }
	if own := slices.DeleteFunc(slices.Clone(named), isElsewhere); len(own) > 0 {
		named = own
	}
	before := s.output
	s.append(lost.text, nil)
	all := s.output
	for i, t := range s.fitting(named, data) {
		s.output = before
		if s.run(t, data); i == 0 {
			all = s.output
		} else {
			all = all.join(s.output)
		}
	}
	s.output = all
}

// ranged returns any key and any element of a collection.
func (s *scope) ranged(d datum) (key, element datum) {
	d = d.concrete()
	if d.t != nil && flow.ElementType(d.t) == nil || d.value == nil {
		if flow.IsBasic(d.t, types.IsInteger) {
			return numberDatum, numberDatum
		}
		return lostDatum, lostDatum
	}
	contents := s.f.contents(d.value)
	key, element = lostDatum, datum{value: contents.element(), t: flow.ElementType(d.t)}
	if m, ok := flow.Is[*types.Map](d.t); ok && contents != nil {
		key = datum{value: contents.key(), t: m.Key()}
	} else if isList(d.t) {
		key = numberDatum
	}
	return key, element
}
