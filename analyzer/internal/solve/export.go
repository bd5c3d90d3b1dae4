package solve

import (
	"go/types"
	"iter"
	"slices"

	"github.com/urllint/urllint/analyzer/internal/eval"
)

// Summaries yields the exported objects of which there is something to say, in a repeatable order.
func (p *Package) Summaries() iter.Seq2[types.Object, *eval.Portable] {
	return func(yield func(types.Object, *eval.Portable) bool) {
		p.Solve()
		for _, obj := range p.members() {
			if obj.Pkg() != p.Types || !p.IsPublic(obj) || p.InTest(obj.Pos()) {
				continue
			}
			if summary := p.Export(obj, p); summary != nil && !yield(obj, summary) {
				return
			}
		}
	}
}

func (p *Package) members() []types.Object {
	var all []types.Object
	for _, fn := range p.Functions {
		if fn.Object != nil && fn.Object.Signature().Recv() != nil {
			all = append(all, fn.Object)
		}
	}
	for _, method := range eval.InterfaceMethods(p.Types) {
		if p.FunctionOf(method) == nil {
			all = append(all, method)
		}
	}
	for _, field := range p.Fields {
		all = append(all, field)
	}
	for _, name := range p.Types.Scope().Names() {
		all = append(all, p.Types.Scope().Lookup(name))
	}
	return all
}

// HoldsEscaped reports whether escaped text is assigned to a field.
func (p *Package) HoldsEscaped(field *types.Var) bool {
	return slices.ContainsFunc(p.stores[field], func(store eval.Store) bool { return store.Text(p.SharedSlot(field)).HasEscaped() })
}
