package eval

import (
	"go/types"
	"slices"

	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// A package that calls its own interface with escaped text makes a contract with the packages that implement it:
//
//	provider.SearchURL(url.QueryEscape(term))
//
// Each parameter of such a method is treated as a variable that the calls assign to.

// noteGiven records the strings that a call gives to a method of one of this package's interfaces.
func (f *frame) noteGiven(method *types.Func, c *call) {
	if f.isTrial || method == nil || method.Pkg() != f.Types || !f.IsPublic(method) || !isAbstract(method) {
		return
	}
	for i, param := range slices.Collect(method.Origin().Signature().Params().Variables()) {
		if flow.IsString(param.Type()) && i+1 < len(c.args) && c.args[i+1] != nil {
			f.events.Stores = append(f.events.Stores, Store{Var: param, value: c.args[i+1]})
		}
	}
}

// given exports what the package passes to an interface method, where that is escaped.
func (e *exporter) given(method *types.Func) {
	e.owns = ownsNothing
	for i, param := range slices.Collect(method.Signature().Params().Variables()) {
		if e.solution.HoldsEscaped(param) {
			e.out.Given = append(e.out.Given, PortableGiven{i, *e.text(e.solution.Contents(e.SharedSlot(param)))})
		}
	}
}

// Given returns what another package of the module passes to a method's parameter through an interface, or nil.
func (p *Package) Given(s *Slot) *shape.Shape {
	if s.Kind != Input || s.parent != nil || s.Function.Object == nil || s.Function.Object.Signature().Recv() == nil {
		return nil
	}
	var all *shape.Shape
	for _, method := range p.contracts()[s.Function.Name()] {
		if !implements(s.Function.Object, method) {
			continue
		}
		for _, given := range p.Imported(method).Given {
			if given.Param == s.Index-1 {
				all = shape.Either(all, given.Text.Import(nil))
			}
		}
	}
	return all
}

// contracts returns the interface methods of the module's imported packages that are given escaped text, by name.
func (p *Package) contracts() map[string][]*types.Func {
	if p.byContract != nil {
		return p.byContract
	}
	p.byContract = map[string][]*types.Func{}
	for _, pkg := range p.Types.Imports() {
		if p.IsDependency || !p.isOwnPackage(pkg) {
			continue // asking makes a driver analyse the package
		}
		for _, method := range InterfaceMethods(pkg) {
			if summary := p.Imported(method); summary != nil && len(summary.Given) > 0 {
				p.byContract[method.Name()] = append(p.byContract[method.Name()], method)
			}
		}
	}
	return p.byContract
}

// InterfaceMethods returns the methods that the exported interfaces of a package declare.
func InterfaceMethods(pkg *types.Package) []*types.Func {
	var all []*types.Func
	for _, name := range pkg.Scope().Names() {
		if obj, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok && obj.Exported() && !obj.IsAlias() {
			if methods, ok := obj.Type().Underlying().(*types.Interface); ok {
				all = slices.AppendSeq(all, methods.ExplicitMethods())
			}
		}
	}
	return all
}
