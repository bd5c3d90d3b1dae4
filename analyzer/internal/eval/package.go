// Package eval works out what the values of a package can be.
//
// Each function is run once over its [flow.Graph], callees first, with a [Slot] for everything
// that comes from outside it. Text is a shape, and memory is a heap of objects, so two instances
// of a type are not each other. A loop is run again from where its first turn ended.
//
// What a caller needs is the function's summary: its results, what it leaves in memory, and the
// calls that it makes of functions that were passed to it. A call fills the slots of that summary
// from its own arguments and heap. Functions that call each other are run in rounds until their
// summaries stop growing.
//
// On the way each function records its [Events]: the text that reaches an API, and whatever else
// is done with text. Package solve follows their slots back through the calls.
//
// Whatever is not modelled, or is past a bound, is lost: it is neither raw nor escaped.
package eval

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// Source is a type-checked package and what is known of its imports.
type Source struct {
	Fset   *token.FileSet
	Types  *types.Package
	Info   *types.Info
	Custom []api.Custom
	// Module is the path of the package's module, if that is known.
	Module string
	// IsDependency says that nothing is reported in the package, so only its summaries matter.
	IsDependency bool
	// Idle holds the functions that are not run. Unless it is nil, the files may lack more of them.
	Idle map[*ast.FuncDecl]bool
	// Imported returns the summary of an object of another package, or nil.
	Imported func(types.Object) *Portable
	// Settings are the library settings that imported packages use.
	Settings []string
}

// Package holds what is known of one package.
type Package struct {
	Source
	index

	// Functions are those of the files added so far, in source order, and then those that they call in other packages.
	Functions []*Function

	table    *api.Table
	graphs   flow.Config
	slots    []*Slot
	shared   map[*types.Var]*Slot
	objects  int
	marks    map[string]bool
	foreign  map[types.Object]*Function
	optional map[*flow.Block]bool
	// byContract is nil until it is asked for.
	byContract map[string][]*types.Func
	// templateCalls holds the calls of template APIs, by site.
	templateCalls map[ast.Node]*templateCall
	// vague stands for a value of which only the fields can still be told: they are what any instance holds.
	vague *Slot
}

// New returns a package to which no file has been added yet.
func New(source Source) *Package {
	p := &Package{
		Source: source, index: newIndex(), table: api.NewTable(source.Custom), shared: map[*types.Var]*Slot{},
		marks: map[string]bool{}, foreign: map[types.Object]*Function{}, optional: map[*flow.Block]bool{},
	}
	p.vague = p.newRoot(Root{traits: shape.Traits{Lost: true}}, nil)
	p.graphs = flow.Config{Info: source.Info, Exits: p.exits, IsTest: p.isTest}
	return p
}

// Add evaluates the functions of some files, and returns them with the others that they need.
// What is added later never changes what was found before.
func (p *Package) Add(files []*ast.File) []*Function {
	first := len(p.Functions)
	p.indexFiles(files)
	var order ordering
	for i := first; i < len(p.Functions); i++ {
		order.visit(p, p.Functions[i])
	}
	added := p.Functions[first:]
	for _, fn := range added {
		for _, b := range fn.bindings {
			b.Callee.Calls = append(b.Callee.Calls, b)
		}
	}
	for _, fn := range added {
		fn.isOpen = fn.isOpen || p.IsPublic(fn.Object) || !slices.ContainsFunc(fn.Calls, (*Binding).isWhole)
	}
	return added
}

// IsPublic reports whether another package could name obj, which may be a nil function.
func (p *Package) IsPublic(obj types.Object) bool {
	return obj != (*types.Func)(nil) && obj.Exported() && p.Types.Name() != "main"
}

// InTest reports whether pos is in a test file.
func (p *Package) InTest(pos token.Pos) bool {
	return inTest(p.Fset, pos)
}

func inTest(fset *token.FileSet, pos token.Pos) bool {
	file := fset.File(pos)
	return file != nil && strings.HasSuffix(file.Name(), "_test.go")
}

// Lookup returns what the table says of a function, field or variable, or nil.
func (p *Package) Lookup(obj types.Object) *api.Row {
	switch obj := obj.(type) {
	case *types.Func:
		return p.table.Lookup(obj.Origin())
	case *types.Var:
		return p.table.Lookup(obj.Origin())
	}
	return p.table.Lookup(obj)
}

// Uses reports whether a library setting is in force in this package or one that it imports.
func (p *Package) Uses(setting string) bool { return slices.Contains(p.Settings, setting) }

// Sets reports whether this package itself uses a library setting.
func (p *Package) Sets(setting string) bool { return p.marks[setting] }

func (p *Package) mark(row *api.Row) {
	if row.Marks != "" && !p.marks[row.Marks] {
		p.marks[row.Marks] = true
		p.Settings = append(p.Settings, row.Marks)
	}
}

func (p *Package) newObject(slot *Slot) *object {
	p.objects++
	return &object{id: p.objects, slot: slot}
}

func (p *Package) isTest(fn *types.Func) bool {
	if row := p.Lookup(fn); row != nil {
		return row.Model.IsTest() || row.Model == api.Trims
	}
	return !isStandard(fn) && flow.GivesVerdict(fn.Signature())
}

func isStandard(obj types.Object) bool { return obj.Pkg() == nil || api.IsStandard(obj.Pkg().Path()) }
