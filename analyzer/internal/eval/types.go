package eval

import (
	"go/types"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// isTracked leaves out numbers and errors, which hold no text that is followed.
func isTracked(t types.Type) bool {
	return !flow.IsError(t) && !flow.IsBasic(t, types.IsNumeric|types.IsBoolean)
}

func isByte(t types.Type) bool {
	basic, ok := flow.Is[*types.Basic](t)
	return ok && (basic.Kind() == types.Byte || basic.Kind() == types.Rune || basic.Kind() == types.UntypedRune)
}

func isBytes(t types.Type) bool {
	slice, ok := flow.Is[*types.Slice](t)
	return ok && isByte(slice.Elem())
}

func isBuffer(t types.Type) bool {
	return api.IsType(t, "strings", "Builder") || api.IsType(t, "bytes", "Buffer")
}

func isAny(t types.Type) bool {
	methods, ok := flow.Is[*types.Interface](t)
	return ok && methods.NumMethods() == 0
}

// isText reports whether a value of type t can be one string.
func isText(t types.Type) bool { return isString(t) || isAny(t) }

// isString reports whether every value of type t is one string.
func isString(t types.Type) bool { return flow.IsString(t) || isBytes(t) }

// textType returns the type of the strings in t.
func textType(t types.Type) types.Type {
	for range maxNesting {
		element := flow.ElementType(t)
		if element == nil || isBytes(t) {
			break
		}
		t = element
	}
	return t
}

// carriesText reports whether t is text, or holds it other than in a field.
func carriesText(t types.Type) bool {
	t = textType(t)
	return isText(t) || isBuffer(t) || api.IsType(t, "io", "Reader") || api.IsType(t, "iter", "Seq")
}

func isContainer(t types.Type) bool {
	_, isPointer := flow.Is[*types.Pointer](t)
	return !isPointer && !isBytes(t) && flow.ElementType(t) != nil
}

func isFunc(t types.Type) bool {
	_, ok := flow.Is[*types.Signature](t)
	return ok
}

// method returns the method of t with the given name, or nil.
func method(t types.Type, pkg *types.Package, name string) *types.Func {
	if api.Named(t) == nil {
		return nil
	}
	obj, path, _ := types.LookupFieldOrMethod(t, false, pkg, name)
	if found, ok := obj.(*types.Func); ok && len(path) == 1 {
		return found.Origin()
	}
	return nil
}

// typed adds to the traits of unknown text what its type says.
func (p *Package) typed(traits shape.Traits, t types.Type) shape.Traits {
	named, ok := types.Unalias(textType(t)).(*types.Named)
	if !ok || !flow.IsString(named) {
		return traits
	}
	if named.Obj().Pkg() == p.Types {
		traits.Checked = p.enums[named.Obj()]
	} else if traits.Checked = true; p.isOwn(named.Obj()) {
		// Which constants of another package are visible depends on the driver, so only its summary can say.
		summary := p.Imported(named.Obj())
		traits.Checked = summary == nil || !summary.IsFreeText
	}
	return traits
}

// FormatIndex returns the index of the format parameter of a function like Printf.
func FormatIndex(sig *types.Signature) (int, bool) {
	n := sig.Params().Len()
	if !sig.Variadic() || n < 2 || !flow.IsString(sig.Params().At(n-2).Type()) {
		return 0, false
	}
	rest, ok := sig.Params().At(n - 1).Type().Underlying().(*types.Slice)
	return n - 2, ok && types.IsInterface(rest.Elem())
}

// resultTypes returns the types of the results of a call of type t.
func resultTypes(t types.Type) []types.Type {
	tuple, ok := t.(*types.Tuple)
	if !ok {
		return []types.Type{t}
	}
	all := make([]types.Type, tuple.Len())
	for i := range all {
		all[i] = tuple.At(i).Type()
	}
	return all
}

func isList(t types.Type) bool {
	_, isSlice := flow.Is[*types.Slice](t)
	_, isArray := flow.Is[*types.Array](t)
	return isSlice || isArray
}

// isSequence reports whether t can be ranged over as a function.
func isSequence(t types.Type) bool {
	sig, ok := flow.Is[*types.Signature](t)
	return ok && sig.Params().Len() == 1 && sig.Results().Len() == 0 && isFunc(sig.Params().At(0).Type())
}

func isWriter(t types.Type) bool {
	return t != nil && types.IsInterface(t) && method(t, nil, "Write") != nil
}

// originalType returns the type that a value had before it was put in an interface, or nil.
func originalType(n *flow.Node) types.Type {
	switch {
	case n == nil:
		return nil
	case n.Op == flow.Box:
		return n.Args[0].Type
	}
	return n.Type
}
