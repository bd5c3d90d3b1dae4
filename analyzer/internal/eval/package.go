// Package eval works out what text is, and where it lands.
//
// Forwards, [Package.Value] evaluates an expression to a shape, on demand, through the
// definitions that reach it and the results of the functions it calls. What comes from a
// parameter, a field or a package variable is left as a hole that names that slot.
//
// Backwards, each sink (an argument of an API in the table, or text that shows itself to be
// a URL) is walked with the URL state machine. A piece that lands there becomes a [Landing].
// A slot that lands there is followed to each of its feeds, the arguments and assignments
// that fill it, and those are walked from the same state. There are only so many states, so
// this ends, recursion included, and code that never reaches a URL is never evaluated.
//
// A function's result shapes and the places where its parameters land are its [Summary],
// which is all that another package needs of it.
package eval

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// Input is a type-checked package and what is known of its imports.
type Input struct {
	Fset      *token.FileSet
	Types     *types.Package
	Info      *types.Info
	Inspector *inspector.Inspector
	Custom    []api.Custom
	// Imported returns the summary of an object of another package, or nil.
	Imported func(types.Object) *Summary
	// Settings are the library settings that imported packages use.
	Settings []string
}

// Package holds what the evaluator knows of one package.
type Package struct {
	Input
	index
	solver

	table  *api.Table
	graphs map[ast.Decl]*flow.Graph
	values map[valueKey]*shape.Shape
	defs   map[*flow.Def]*shape.Shape

	// These cover the declarations that have been asked about.
	cursors map[ast.Node]inspector.Cursor
	uses    map[types.Object][]inspector.Cursor

	hasSource, hasTests bool
}

// New returns a package on which no work has been done yet.
func New(in Input) *Package { return &Package{Input: in} }

// Solve finds the landings of the files that are not tests, and returns those files.
// Tests come later, so that they never change what is found in the code they test.
func (p *Package) Solve() []inspector.Cursor {
	if !p.hasSource {
		p.table = api.NewTable(p.Custom)
		p.graphs = map[ast.Decl]*flow.Graph{}
		p.values = map[valueKey]*shape.Shape{}
		p.defs = map[*flow.Def]*shape.Shape{}
		p.cursors, p.uses = map[ast.Node]inspector.Cursor{}, map[types.Object][]inspector.Cursor{}
		p.initIndex()
		p.initSolver()
	}
	return p.add(false, &p.hasSource)
}

// SolveTests adds the landings of the test files, and returns those files.
func (p *Package) SolveTests() []inspector.Cursor {
	p.Solve()
	return p.add(true, &p.hasTests)
}

func (p *Package) add(tests bool, done *bool) []inspector.Cursor {
	var files []inspector.Cursor
	for file := range p.Inspector.Root().Children() {
		if p.InTest(file.Node().Pos()) == tests {
			files = append(files, file)
		}
	}
	if !*done && len(files) > 0 {
		p.seed(p.indexFiles(files))
		p.propagate()
	}
	*done = true
	return files
}

// InTest reports whether pos is in a test file.
func (p *Package) InTest(pos token.Pos) bool {
	file := p.Fset.File(pos)
	return file != nil && strings.HasSuffix(file.Name(), "_test.go")
}

// Row returns what the table says of the function, field or variable that e names, or nil.
func (p *Package) Row(e ast.Expr) *api.Row { return p.table.Lookup(p.objectOf(e)) }

// Uses reports whether a library setting is in force in this package or one that it imports.
func (p *Package) Uses(setting string) bool { return slices.Contains(p.Settings, setting) }

// Sets reports whether this package itself uses a library setting.
func (p *Package) Sets(setting string) bool { return p.marks[setting] }

// Cursor returns the cursor of a site in this package.
func (p *Package) Cursor(site shape.Site) (inspector.Cursor, bool) {
	node, ok := site.(ast.Node)
	if !ok || !shape.Here(site) {
		return inspector.Cursor{}, false
	}
	p.mapDeclaration(node.Pos())
	cursor, ok := p.cursors[node]
	return cursor, ok
}

func (p *Package) mapDeclaration(pos token.Pos) {
	decl, ok := p.Declaration(pos)
	if !ok || p.cursors[decl.Node()] == decl {
		return
	}
	for cursor := range decl.Preorder() {
		p.cursors[cursor.Node()] = cursor
		if name, ok := cursor.Node().(*ast.Ident); ok {
			if v, ok := p.Info.Uses[name].(*types.Var); ok && !isShared(v) {
				p.uses[v] = append(p.uses[v], cursor)
			}
		}
	}
}

// Declaration returns the top-level declaration at pos.
func (p *Package) Declaration(pos token.Pos) (inspector.Cursor, bool) {
	i := sort.Search(len(p.decls), func(i int) bool { return p.decls[i].Node().End() > pos })
	if i == len(p.decls) || p.decls[i].Node().Pos() > pos {
		return inspector.Cursor{}, false
	}
	return p.decls[i], true
}

// Def returns the definition that reaches a variable or field at e, or nil.
func (p *Package) Def(e ast.Expr) *flow.Def { return p.graph(e).At(ast.Unparen(e)) }

func (p *Package) graph(at ast.Node) *flow.Graph {
	cursor, ok := p.Declaration(at.Pos())
	if !ok {
		return new(flow.Graph)
	}
	decl := cursor.Node().(ast.Decl)
	g := p.graphs[decl]
	if g == nil {
		g = flow.Build(decl, p.Info, isBuffer)
		p.graphs[decl] = g
	}
	return g
}

// Source returns the expression that e was assigned from, through any number of variables, and which of its results.
func (p *Package) Source(e ast.Expr) (source ast.Expr, result int) {
	for range maxAliases {
		e = ast.Unparen(e)
		if def := p.Def(e).Origin(); def != nil && def.Kind == flow.Assign {
			if e = def.Expr; def.Index >= 0 {
				return ast.Unparen(e), def.Index
			}
		} else if only := p.onlyWrite(p.objectOf(e)); only != nil {
			e = only
		} else {
			break
		}
	}
	return e, 0
}

// maxAliases bounds chains of "a := b", which package variables can make circular.
const maxAliases = 8

// objectOf returns the object that an identifier or selector names, as declared rather than instantiated.
func (p *Package) objectOf(e ast.Expr) types.Object {
	var obj types.Object
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		obj = p.Info.ObjectOf(e)
	case *ast.SelectorExpr:
		obj = p.Info.Uses[e.Sel]
	}
	switch obj := obj.(type) {
	case *types.Func:
		return obj.Origin()
	case *types.Var:
		return obj.Origin()
	}
	return obj
}
