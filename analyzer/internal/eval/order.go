package eval

import (
	"go/types"
	"iter"
	"slices"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/flow"
)

// An ordering runs functions after those that they call, by Tarjan's search for strongly connected components.
type ordering struct {
	stack []*Function
	count int
}

type visit struct {
	number, low int
	isOnStack   bool
}

func (o *ordering) visit(p *Package, fn *Function) {
	if fn.number != 0 || fn.isForeign {
		return
	}
	o.count++
	fn.visit = visit{o.count, o.count, true}
	start := len(o.stack)
	o.stack = append(o.stack, fn)
	isRecursive := false
	for next := range p.needs(fn) {
		o.visit(p, next)
		if next.isOnStack {
			fn.low, isRecursive = min(fn.low, next.low), true
		}
	}
	if fn.low < fn.number {
		return
	}
	group := o.stack[start:]
	for _, member := range group {
		member.isOnStack = false
	}
	if isRecursive {
		p.runGroup(group)
	} else {
		fn.summary = p.run(fn)
	}
	o.stack = o.stack[:start]
}

// needs yields the functions whose summaries fn can use.
func (p *Package) needs(fn *Function) iter.Seq[*Function] {
	all := slices.Clip(fn.implementations)
	if fn.Graph != nil {
		for _, link := range fn.Graph.Links {
			all = p.appendLinked(all, link)
		}
	}
	return slices.Values(all)
}

func (p *Package) appendLinked(all []*Function, link *flow.Node) []*Function {
	var fn *Function
	switch object := link.Object().(type) {
	case nil:
		if link.Op == flow.Box {
			return p.appendImplicit(all, link.Args[0].Type)
		}
		fn = p.byGraph[link.Literal()]
	case *types.Func:
		if fn = p.byObject[object]; fn == nil && isAbstract(object) {
			fn = p.abstract(object)
		}
	case *types.Var:
		if g := p.globals[object]; g != nil && g.isConstant() {
			fn = g.initialiser
		} else if link.Op == flow.Field || g != nil {
			for _, assigned := range p.candidates(object) {
				all = p.appendLinked(all, assigned)
			}
		}
	}
	if fn == nil {
		return all
	}
	return append(all, fn)
}

// implicitMethods are those that the standard library calls on a value in an interface.
var implicitMethods = []string{"String", "Write", "WriteString"}

func (p *Package) appendImplicit(all []*Function, t types.Type) []*Function {
	if named := api.Named(t); named == nil || named.Obj().Pkg() != p.Types || named.NumMethods() == 0 {
		return all
	}
	for _, name := range implicitMethods {
		if fn := p.byObject[method(t, nil, name)]; fn != nil {
			all = append(all, fn)
		}
	}
	return all
}

func (g *global) isConstant() bool { return g.initialiser != nil && g.stores == 1 && !g.isChanged }

// candidates returns the functions that a field or package variable is known to be set to, if they are few.
func (p *Package) candidates(v *types.Var) []*flow.Node {
	if all := p.assigned[v.Origin()]; len(all) <= maxAlternatives {
		return all
	}
	return nil
}

// maxRounds bounds the search for the fixed point of a recursive group.
const maxRounds = 4

// runGroup runs functions that call each other. Each round sees only the summaries of
// the round before, so the order within the group changes nothing.
func (p *Package) runGroup(group []*Function) {
	for _, fn := range group {
		fn.summary = new(summary)
	}
	next := make([]*summary, len(group))
	for round := 1; ; round++ {
		hasGrown := round == 1
		for i, fn := range group {
			next[i] = p.run(fn)
			hasGrown = hasGrown || next[i].sources() > fn.summary.sources()
		}
		for i, fn := range group {
			if fn.summary = next[i]; hasGrown && round == maxRounds {
				fn.summary.loseResults()
			}
		}
		if !hasGrown || round == maxRounds {
			return
		}
	}
}
