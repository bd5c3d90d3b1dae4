package driver

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/astutil"
)

// excuseGuesses drops the type errors that may only come of not knowing a type or constant from C.
// Running cgo would settle it, but on a dependency such as SQLite that takes minutes.
func (u *unit) excuseGuesses(info *types.Info) {
	u.typeErrors = slices.DeleteFunc(u.typeErrors, func(e types.Error) bool {
		return !strings.HasPrefix(e.Msg, "undefined: ") && !strings.HasPrefix(e.Msg, "could not import") && u.touchesC(info, e.Pos)
	})
	// A message that starts with a tab continues the one before it.
	if !slices.ContainsFunc(u.typeErrors, func(e types.Error) bool { return !strings.HasPrefix(e.Msg, "\t") }) {
		u.typeErrors = nil
	}
}

// touchesC reports whether the statement or declaration at pos names something whose type or value is not known.
func (u *unit) touchesC(info *types.Info, pos token.Pos) (found bool) {
	i := slices.IndexFunc(u.syntax, func(file *ast.File) bool { return file.FileStart <= pos && pos <= file.FileEnd })
	if i < 0 {
		return false
	}
	path, _ := astutil.PathEnclosingInterval(u.syntax[i], pos, pos+1)
	for _, around := range path {
		switch around.(type) {
		case *ast.CaseClause, *ast.BlockStmt: // a case is compared with the tag of its switch
		case ast.Stmt, ast.Spec, ast.Decl:
			ast.Inspect(around, func(n ast.Node) bool {
				if id, ok := n.(*ast.Ident); ok && isGuessed(info.Uses[id]) {
					found = true
				}
				_, isBlock := n.(*ast.BlockStmt)
				return !isBlock || n.Pos() <= pos && pos < n.End()
			})
			return found
		}
	}
	return false
}

func isGuessed(obj types.Object) bool {
	switch obj := obj.(type) {
	case nil, *types.Builtin, *types.Label, *types.Nil:
		return false
	case *types.PkgName:
		return obj.Imported().Path() == "C"
	case *types.Const:
		if obj.Val().Kind() == constant.Unknown {
			return true
		}
	}
	return hasInvalid(obj.Type(), map[types.Type]bool{})
}

// hasInvalid does not look into structs: a field counts only where it is selected.
func hasInvalid(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Kind() == types.Invalid
	case *types.Array:
		return t.Len() < 0 || hasInvalid(t.Elem(), seen)
	case *types.Map:
		return hasInvalid(t.Key(), seen) || hasInvalid(t.Elem(), seen)
	case interface{ Elem() types.Type }:
		return hasInvalid(t.Elem(), seen)
	case *types.Signature:
		return slices.ContainsFunc(slices.AppendSeq(slices.Collect(t.Params().Variables()), t.Results().Variables()),
			func(v *types.Var) bool { return hasInvalid(v.Type(), seen) })
	}
	return false
}
