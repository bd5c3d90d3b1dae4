package edit

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"
)

// names is what a file declares and uses, indexed so that a change costs no more than its own size.
type names struct {
	uses    []use                // of imports, local variables and labels, in source order
	reads   map[types.Object]int // the uses that keep each from being "declared and not used"
	total   map[types.Object]int
	taken   map[string]bool // every name that some scope of the file gives a meaning
	scopes  []*types.Scope  // by where they start
	imports []*ast.GenDecl
	jumps   []jump
}

type use struct {
	pos    token.Pos
	obj    types.Object
	isRead bool // otherwise it declares or assigns
}

// A jump is a goto.
type jump struct{ from, to token.Pos }

func findNames(pkg *types.Package, info *types.Info, file *ast.File) names {
	all := names{reads: map[types.Object]int{}, total: map[types.Object]int{}, taken: map[string]bool{}}
	dotted := map[*types.Package]types.Object{}
	assigned, selected := map[ast.Expr]bool{}, map[*ast.Ident]bool{}
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.GenDecl:
			if n.Tok == token.IMPORT {
				all.imports = append(all.imports, n)
			}
		case *ast.ImportSpec:
			if name := info.PkgNameOf(n); name != nil {
				if all.taken[name.Name()] = true; name.Name() == "." {
					dotted[name.Imported()] = name
				}
			}
		case *ast.AssignStmt:
			for _, place := range n.Lhs {
				assigned[ast.Unparen(place)] = true
			}
		case *ast.RangeStmt:
			assigned[n.Key], assigned[n.Value] = true, true
		case *ast.SelectorExpr:
			selected[n.Sel] = true
		case *ast.BranchStmt:
			if label := info.Uses[n.Label]; n.Tok == token.GOTO && label != nil {
				all.jumps = append(all.jumps, jump{n.Pos(), label.Pos()})
			}
		case *ast.Ident:
			if selected[n] {
				continue
			}
			obj, isUse := info.Uses[n], true
			if obj == nil {
				obj, isUse = info.Defs[n], false
			}
			if obj == nil {
				continue
			}
			all.taken[n.Name] = all.taken[n.Name] || obj.Parent() != nil
			if name := dotted[obj.Pkg()]; name != nil && obj.Parent() == obj.Pkg().Scope() {
				all.add(use{n.Pos(), name, true})
			} else {
				all.add(use{n.Pos(), obj, isUse && !assigned[n]})
			}
		}
	}
	all.addScopes(pkg.Scope().Innermost(file.Package)) // not every driver fills info.Scopes
	slices.SortStableFunc(all.scopes, func(a, b *types.Scope) int { return cmp.Compare(a.Pos(), b.Pos()) })
	return all
}

func (n *names) addScopes(outer *types.Scope) {
	if outer != nil {
		n.scopes = append(n.scopes, outer)
		for inner := range outer.Children() {
			n.addScopes(inner)
		}
	}
}

func (n *names) add(u use) {
	switch obj := u.obj.(type) {
	case *types.PkgName, *types.Label:
	case *types.Var:
		if obj.Kind() != types.LocalVar {
			return
		}
	default:
		return
	}
	n.uses = append(n.uses, u)
	n.total[u.obj]++
	if u.isRead {
		n.reads[u.obj]++
	}
}

func (n *names) usesIn(pos, end token.Pos) []use {
	first := func(from token.Pos) int {
		return sort.Search(len(n.uses), func(i int) bool { return n.uses[i].pos >= from })
	}
	return n.uses[first(pos):first(end)]
}

// scopeAt returns the innermost scope at pos, or nil. Scope.Innermost would try every function of the file.
func (n *names) scopeAt(pos token.Pos) *types.Scope {
	i := sort.Search(len(n.scopes), func(i int) bool { return n.scopes[i].Pos() > pos })
	if i == 0 {
		return nil
	}
	scope := n.scopes[i-1]
	for scope != nil && !scope.Contains(pos) {
		scope = scope.Parent()
	}
	return scope
}
