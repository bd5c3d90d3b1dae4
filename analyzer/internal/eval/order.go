package eval

import (
	"go/types"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/flow"
)

// An ordering runs functions after those that they call, by Tarjan's search for strongly connected components.
type ordering struct {
	stack []*Function
	count int
	// path takes the place of recursion, which a long chain of calls would make as deep.
	path []searching
	// needed holds the functions that those on the path have yet to look at.
	needed []*Function
}

type visit struct {
	number, low int
	isOnStack   bool
}

// A searching is a function whose needs are being visited.
type searching struct {
	*Function
	start       int // in the stack
	first, next int // in needed; its own run to the end whenever it is last on the path
	isRecursive bool
}

func (o *ordering) visit(p *Package, root *Function) {
	if root.number == 0 && !root.isForeign {
		o.enter(p, root)
	}
	for len(o.path) > 0 {
		at := &o.path[len(o.path)-1]
		if at.next == len(o.needed) {
			o.leave(p, *at)
			continue
		}
		next := o.needed[at.next]
		if next.number == 0 && !next.isForeign {
			o.enter(p, next) // it is looked at again when that is done
			continue
		}
		if at.next++; next.isOnStack {
			at.low, at.isRecursive = min(at.low, next.low), true
		}
	}
}

func (o *ordering) enter(p *Package, fn *Function) {
	o.count++
	fn.visit = visit{o.count, o.count, true}
	o.path = append(o.path, searching{Function: fn, start: len(o.stack), first: len(o.needed), next: len(o.needed)})
	o.stack, o.needed = append(o.stack, fn), p.appendNeeds(o.needed, fn)
}

func (o *ordering) leave(p *Package, done searching) {
	o.path, o.needed = o.path[:len(o.path)-1], o.needed[:done.first]
	if done.low < done.number {
		return
	}
	group := o.stack[done.start:]
	for _, member := range group {
		member.isOnStack = false
	}
	if done.isRecursive {
		p.runGroup(group)
	} else {
		done.summary = p.run(done.Function)
	}
	o.stack = o.stack[:done.start]
}

// appendNeeds adds the functions whose summaries fn can use.
func (p *Package) appendNeeds(all []*Function, fn *Function) []*Function {
	all = append(all, fn.implementations...)
	if fn.Graph != nil {
		for _, link := range fn.Graph.Links {
			all = p.appendLinked(all, link)
		}
	}
	return all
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
