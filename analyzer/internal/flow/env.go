package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

type place struct {
	root   *types.Var
	fields string // ".a.b"
}

// A builder holds the current definition of each place, and a trail by which a branch is undone.
type builder struct {
	Graph
	info     *types.Info
	isBuffer func(types.Type) bool

	current map[place]*Def
	trail   []change
	age     int
	dead    bool // the current point cannot be reached

	named   []*ast.Ident // the results of the innermost function
	targets []*target
}

type change struct {
	place place
	def   *Def
}

// A branch is the definitions made on one way through a statement.
type branch []change

func (b *builder) placeOf(e ast.Expr) (place, bool) {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		v, ok := b.info.ObjectOf(e).(*types.Var)
		return place{root: v}, ok && !v.IsField()
	case *ast.SelectorExpr:
		p, ok := b.placeOf(e.X)
		if ok {
			p.fields += "." + e.Sel.Name
		}
		return p, ok
	case *ast.StarExpr:
		return b.placeOf(e.X)
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return b.placeOf(e.X)
		}
	}
	return place{}, false
}

// lookup returns the current definition of p, or nil.
func (b *builder) lookup(p place) *Def {
	def := b.current[p]
	for def != nil && p.fields != "" {
		p.fields = p.fields[:strings.LastIndexByte(p.fields, '.')]
		if outer := b.current[p]; outer != nil && outer.age > def.age {
			return nil
		}
	}
	return def
}

// valueOf is lookup with an Entry in place of nil.
func (b *builder) valueOf(p place, e ast.Expr) *Def {
	if def := b.lookup(p); def != nil {
		return def
	}
	return &Def{Kind: Entry, Place: e, age: b.age}
}

func (b *builder) set(p place, def *Def) {
	b.trail = append(b.trail, change{p, b.current[p]})
	b.current[p] = def
}

// define gives the place e a new value.
func (b *builder) define(e ast.Expr, def Def) *Def {
	p, ok := b.placeOf(e)
	if !ok {
		return nil
	}
	if def.Kind == Append || def.Kind == Element || def.Kind >= Call {
		def.Prev = b.valueOf(p, e)
	}
	if def.Kind >= Equal {
		def.age = def.Prev.age
	} else {
		b.age++
		def.age = b.age
	}
	def.Place = e
	b.set(p, &def)
	return &def
}

// since returns the definitions made after the trail had the given length.
func (b *builder) since(mark int) branch {
	made := branch{}
	seen := map[place]bool{}
	for _, c := range b.trail[mark:] {
		if !seen[c.place] {
			seen[c.place] = true
			made = append(made, change{c.place, b.current[c.place]})
		}
	}
	return made
}

// fork runs one way through a statement, undoes it, and adds it to ways if it reaches the end.
func (b *builder) fork(ways []branch, run func()) []branch {
	mark, dead := len(b.trail), b.dead
	run()
	if !b.dead {
		ways = append(ways, b.since(mark))
	}
	for i := len(b.trail) - 1; i >= mark; i-- {
		b.current[b.trail[i].place] = b.trail[i].def
	}
	b.trail, b.dead = b.trail[:mark], dead
	return ways
}

// merge continues after any one of the ways.
func (b *builder) merge(ways []branch) {
	b.dead = b.dead || len(ways) == 0
	var order []place
	defs := map[place][]*Def{}
	for _, way := range ways {
		for _, c := range way {
			if defs[c.place] == nil {
				order = append(order, c.place)
			}
			defs[c.place] = append(defs[c.place], c.def)
		}
	}
	for _, p := range order {
		all := defs[p]
		if len(all) < len(ways) {
			all = append(all, b.valueOf(p, all[0].Place))
		}
		b.set(p, mergeDefs(all, b.lookup(p)))
	}
}

func mergeDefs(all []*Def, before *Def) *Def {
	merged := all[0]
	for _, def := range all[1:] {
		// A value that one way leaves untested is not narrowed by what the others tested.
		if merged == before && def.isTestOf(before) || def == merged {
			continue
		}
		if def == before && merged.isTestOf(before) {
			merged = def
			continue
		}
		merged = &Def{Kind: Merge, Place: def.Place, Prev: merged, Other: def, age: max(merged.age, def.age)}
	}
	return merged
}

func (d *Def) isTestOf(other *Def) bool { return d.Kind >= Equal && d.Prev == other }
