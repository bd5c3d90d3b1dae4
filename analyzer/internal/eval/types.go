package eval

import (
	"go/ast"
	"go/constant"
	"go/types"

	"github.com/urllint/urllint/analyzer/internal/api"
)

func isBasic(t types.Type, info types.BasicInfo) bool {
	if t == nil {
		return false
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

// IsString reports whether t is a string type.
func IsString(t types.Type) bool { return isBasic(t, types.IsString) }

func isByte(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && (basic.Kind() == types.Byte || basic.Kind() == types.Rune)
}

func isBuffer(t types.Type) bool {
	return t != nil && (api.IsType(t, "strings", "Builder") || api.IsType(t, "bytes", "Buffer"))
}

// isText reports whether a value of type t is one string.
func isText(t types.Type) bool {
	if t == nil {
		return false
	}
	switch u := t.Underlying().(type) {
	case *types.Slice:
		return isByte(u.Elem())
	case *types.Pointer:
		return IsString(u.Elem()) || isBuffer(t) || api.IsType(t, "strings", "Reader") || api.IsType(t, "strings", "Replacer") || api.IsType(t, "bytes", "Reader")
	case *types.Interface:
		return u.NumMethods() == 0 || api.IsType(t, "io", "Reader")
	}
	return IsString(t) || isBuffer(t)
}

// isList reports whether t is a slice, array or map of text, or a slice or map of such slices.
func isList(t types.Type) bool {
	if t == nil {
		return false
	}
	switch u := t.Underlying().(type) {
	case *types.Slice:
		inner, ok := u.Elem().Underlying().(*types.Slice)
		return isText(u.Elem()) || ok && IsString(inner.Elem())
	case *types.Array:
		return isText(u.Elem())
	case *types.Map:
		values, ok := u.Elem().Underlying().(*types.Slice)
		return isText(u.Elem()) || ok && IsString(values.Elem())
	}
	return api.IsType(t, "iter", "Seq")
}

func carriesText(t types.Type) bool { return isText(t) || isList(t) }

func isError(t types.Type) bool { return t == types.Universe.Lookup("error").Type() }

// stringMethod returns the method by which package fmt prints t, or nil.
func stringMethod(t types.Type) *types.Func {
	if api.Named(t) == nil {
		return nil
	}
	for _, name := range []string{"Error", "String"} {
		obj, _, _ := types.LookupFieldOrMethod(t, false, nil, name)
		if method, ok := obj.(*types.Func); ok && method.Signature().Params().Len() == 0 {
			return method.Origin()
		}
	}
	return nil
}

// isEnum reports whether t is a named string type that may have a closed set of values.
func (p *Package) isEnum(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || !IsString(t) {
		return false
	}
	if named.Obj().Pkg() == p.Types {
		return p.enums[named.Obj()]
	}
	// Which constants of another package are visible depends on the driver, so only its summary can say.
	summary := p.Imported(named.Obj())
	return summary == nil || !summary.IsFreeText
}

// Constant returns the value of a constant string or character.
func (p *Package) Constant(e ast.Expr) (string, bool) {
	switch tv := p.Info.Types[e]; {
	case tv.Value == nil:
	case tv.Value.Kind() == constant.String:
		return constant.StringVal(tv.Value), true
	case tv.Value.Kind() == constant.Int && isByte(types.Default(tv.Type)):
		r, _ := constant.Int64Val(tv.Value)
		return string(rune(r)), true
	}
	return "", false
}

// FormatIndex returns the index of the format parameter of a function like Printf.
func FormatIndex(sig *types.Signature) (int, bool) {
	n := sig.Params().Len()
	if !sig.Variadic() || n < 2 || !IsString(sig.Params().At(n-2).Type()) {
		return 0, false
	}
	rest, ok := sig.Params().At(n - 1).Type().Underlying().(*types.Slice)
	return n - 2, ok && types.IsInterface(rest.Elem())
}
