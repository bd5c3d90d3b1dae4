package driver

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/packages"
)

func (u *unit) importsC() bool {
	return slices.ContainsFunc(u.syntax, func(file *ast.File) bool {
		return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return importPath(spec) == "C" })
	})
}

// runCgo returns the files that the compiler would be given. If cgo fails, that is the
// package's error, and its own files are returned.
func (u *unit) runCgo() ([]string, error) {
	pattern := u.Path
	if u.workspace { // outside a module it has no import path
		pattern = u.build.relative(u.Dir)
	}
	listed, err := u.load(u.build, packages.NeedName|packages.NeedCompiledGoFiles, u.ForTest == u.Path, pattern)
	if u.ctx.Err() != nil {
		return nil, u.ctx.Err()
	}
	// A test variant follows the package that it extends.
	var found *packages.Package
	for _, p := range listed {
		if p.PkgPath == u.Path && (found == nil || p.ID == u.ID) {
			found = p
		}
	}
	switch {
	case err != nil:
		u.fail("", "cgo: "+moduleError(u.Dir, err).Message)
	case found != nil && len(found.Errors) > 0:
		u.fail("", "cgo: "+found.Errors[0].Msg)
	case found == nil || len(found.CompiledGoFiles) <= len(u.GoFiles):
		u.fail("", "cgo failed; go build shows why")
	default:
		u.generated, u.rec.Home = map[string]bool{}, u.build.home()
		for _, name := range found.CompiledGoFiles {
			u.generated[name] = !slices.Contains(u.GoFiles, name)
		}
		return found.CompiledGoFiles, nil
	}
	u.rec.transient = true // a missing header may be installed
	return u.GoFiles, nil
}

// cgoRuntime stands in for runtime/cgo, which cgo imports unasked to declare opaque C types.
func cgoRuntime() *types.Package {
	pkg := types.NewPackage("runtime/cgo", "cgo")
	name := types.NewTypeName(token.NoPos, pkg, "Incomplete", nil)
	types.NewNamed(name, types.NewStruct(nil, nil), nil)
	pkg.Scope().Insert(name)
	pkg.MarkComplete()
	return pkg
}
