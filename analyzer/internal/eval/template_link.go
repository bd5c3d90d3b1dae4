package eval

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/analyzer/internal/tmpl"
)

// AddTemplates runs the package's templates as one more function, each with the data that it is given,
// or with lost data if none is in sight. It returns that function and the others that it needs.
// expand replaces the slots of a shape by all that can be put in them.
func (p *Package) AddTemplates(library *tmpl.Library, expand func(*shape.Shape) *shape.Shape) []*Function {
	calls := slices.SortedFunc(maps.Values(p.templateCalls), func(a, b *templateCall) int {
		return cmp.Or(cmp.Compare(a.site.Pos(), b.site.Pos()), cmp.Compare(a.site.End(), b.site.End()))
	})
	c := &catalogue{Package: p, library: library, expand: expand, sets: map[shape.Site]*templateSet{}}
	c.gather(calls)

	first := len(p.Functions)
	fn := p.newFunction(nil, nil)
	r := &renderer{catalogue: c, hasRun: map[*tmpl.Definition]bool{}, done: map[templateRun]bool{}, budget: maxTemplateSteps}
	r.f = &frame{Package: p, fn: fn, node: &flow.Node{Block: new(flow.Block)}}
	for _, call := range calls {
		if last := len(call.args) - 1; last > 0 && (call.Op == api.ExecutesItself || call.Op == api.ExecutesByName) {
			e := execution{call: call, handle: call.handle, data: call.args[last], heap: call.heap}
			if call.Op == api.ExecutesByName {
				e.name = call.args[last-1].value.Text()
			}
			r.executeAtCallers(e, maxRenderHelpers)
		}
	}
	for _, t := range c.all {
		if !r.hasRun[t.Definition] {
			r.budget = maxTemplateSteps / len(c.all)
			r.render(t, lostDatum, nil)
		}
	}
	fn.Events = r.f.events
	for _, b := range fn.bindings {
		b.Callee.Calls = append(b.Callee.Calls, b)
	}
	return p.Functions[first:]
}

// An execution is a call that executes a template, as one chain of callers sees it.
type execution struct {
	call         *templateCall
	handle, name *shape.Shape // name is nil if the handle says it
	data         datum
	heap         *heap
}

// maxRenderHelpers bounds the functions through which a name and its data are followed together.
const maxRenderHelpers = 3

// executeAtCallers pairs each name with its own data where both come through a helper.
func (r *renderer) executeAtCallers(e execution, helpers int) {
	helper := r.supplier(e)
	if helper == nil || helpers == 0 || len(helper.Calls) == 0 {
		r.execute(e)
		return
	}
	for _, b := range helper.Calls {
		outer := e
		if outer.handle = b.Fill(r.Package, e.handle); e.name != nil {
			outer.name = b.Fill(r.Package, e.name)
		}
		if s := e.data.input(); s != nil {
			if at, ok := b.resolve(s); ok {
				outer.data, outer.heap = datum{value: at.value, t: e.data.t}, at.heap
				if s.depth == 0 {
					outer.data = outer.data.from(b.Argument(s.Index))
				}
			}
		}
		r.executeAtCallers(outer, helpers-1)
	}
}

// supplier returns the function whose callers choose the template or the type of the data, or nil.
func (r *renderer) supplier(e execution) *Function {
	if s := e.data.input(); s != nil && isAny(s.Type) {
		return s.Function
	}
	for h := range shape.Either(e.name, e.handle).Holes() {
		if h.Slot == 0 {
			continue
		}
		if s := r.Slot(h.Slot); s.Kind == Input && (s.depth == 0 || flow.IsString(s.Type)) {
			return s.Function
		}
	}
	return nil
}

func (r *renderer) execute(e execution) {
	r.f.heap = e.heap
	var output *shape.Shape
	for _, t := range r.fitting(r.candidates(e), e.data) {
		output = shape.Either(output, r.render(t, e.data, e.heap))
	}
	if e.call.output == nil || e.call.IsHTML {
		return
	}
	// Text that is not known until the program runs comes out as it went in, but for its actions.
	for _, site := range r.handles(e.handle) {
		output = shape.Either(output, r.setAt(site).unseen)
	}
	if output != nil {
		r.f.record(&Binding{Callee: e.call.output, args: []*Value{textValue(output)}})
	}
}

// candidates returns the templates that an execution may mean.
func (r *renderer) candidates(e execution) []*template {
	var within []*template
	var names []string
	sites := r.handles(e.handle)
	for _, site := range sites {
		within = append(within, r.setAt(site).templates...)
		if name, ok := r.nameAt(site); ok {
			names = append(names, name)
		}
	}
	isGuess := len(within) == 0
	if isGuess {
		within = slices.DeleteFunc(slices.Clone(r.all), func(t *template) bool {
			return t.isHTML != e.call.IsHTML || len(sites) > 0 && !t.Source.IsGuessed
		})
	}
	if e.name != nil {
		names = patternsOf(r.expand(e.name))
	}
	isNamed := len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return strings.Contains(name, unknownName) })
	var found []*template
	for _, t := range within {
		if slices.ContainsFunc(found, func(other *template) bool { return other.Definition == t.Definition }) {
			continue
		}
		// With neither a set nor a name to go by, only the fields that it reads can speak for a template.
		if isNamed && slices.ContainsFunc(names, t.answersTo) || !isNamed && (!isGuess || len(t.Fields) > 0 && r.fits(t, e.data)) {
			found = append(found, t)
		}
	}
	return found
}

// answersTo allows for a loader out of sight that names a file by some of its path, with or without the extension.
func (t *template) answersTo(name string) bool {
	if t.name == name || t.Name != "" || !t.Source.IsGuessed {
		return t.name == name
	}
	file := filepath.ToSlash(t.Source.File.Name())
	return strings.HasSuffix(file, "/"+name) || strings.HasSuffix(strings.TrimSuffix(file, filepath.Ext(file)), "/"+name)
}

// fitting keeps, of several templates, those that the data can be meant for.
func (r *renderer) fitting(candidates []*template, data datum) []*template {
	if len(candidates) <= 1 {
		return candidates
	}
	return slices.DeleteFunc(candidates, func(t *template) bool { return !r.fits(t, data) })
}

func (r *renderer) fits(t *template, data datum) bool {
	return !slices.ContainsFunc(t.Fields, func(name string) bool { return !r.has(data, name) })
}
