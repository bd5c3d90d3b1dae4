package driver

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A unit is a package's syntax, on its way to a record.
type unit struct {
	*node
	rec        *record
	fset       *token.FileSet
	syntax     []*ast.File
	sources    map[string][]byte // by file name, unless the file has idle bodies
	parsed     []*token.File
	shown      []*token.File   // not Go: the analyzer added them
	generated  map[string]bool // the names of cgo's output files
	pkg        *types.Package
	typeErrors []types.Error
}

func (n *node) newUnit() *unit {
	rec := &record{IllTyped: len(n.Errors) > 0, Truncated: len(n.Errors) > 0}
	return &unit{node: n, rec: rec, fset: n.memory.fset, sources: map[string][]byte{}}
}

// release forgets the unit's files, which the shared file set would keep for ever.
func (u *unit) release() {
	for _, file := range slices.Concat(u.parsed, u.shown) {
		u.fset.RemoveFile(file)
	}
	u.parsed, u.syntax = nil, nil
}

// fail records the package's first error.
func (u *unit) fail(pos, message string) {
	u.rec.IllTyped = true
	u.rec.addErrors(PackageError{Package: u.Path, Pos: u.build.local(pos), Message: oneLine(message)})
}

// parse reads the files in parallel, and gives them positions in order, so that every run sees the same order.
// Without bodies the syntax is only for export data, and the files have their portable names.
func (u *unit) parse(names []string, bodies bool) error {
	texts, errs := make([][]byte, len(names)), make([]error, len(names))
	inParallel(len(names), func(i int) {
		if texts[i], errs[i] = u.files.read(names[i]); !bodies {
			texts[i] = skim(texts[i])
		}
	})
	bases := u.reservePositions(texts)
	syntax, parsed := make([]*ast.File, len(names)), make([]*token.File, len(names))
	inParallel(len(names), func(i int) {
		if errs[i] != nil || u.ctx.Err() != nil {
			return
		}
		name, mode := names[i], parser.SkipObjectResolution|parser.AllErrors|parser.ParseComments
		if !bodies {
			name, mode = u.build.portable(name), mode&^parser.ParseComments
		}
		own := token.NewFileSet()
		own.AddFile("", bases[i]-1, 0) // the next file starts after it
		syntax[i], errs[i] = parser.ParseFile(own, name, texts[i], mode)
		parsed[i] = own.File(syntax[i].FileStart)
	})
	if err := u.ctx.Err(); err != nil {
		return err
	}
	for i, err := range errs {
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			u.fail(list[0].Pos.String(), list[0].Msg)
			u.rec.Truncated = true
		} else if errors.Is(err, errChanged) {
			return err
		} else if err != nil {
			u.fail("", err.Error())
			u.rec.Truncated, u.rec.transient = true, true
			continue
		}
		if bodies {
			u.sources[names[i]] = texts[i]
		}
		u.fset.AddExistingFiles(parsed[i])
		u.parsed = append(u.parsed, parsed[i])
		if syntax[i].Package.IsValid() {
			u.syntax = append(u.syntax, syntax[i])
		}
	}
	return nil
}

// reservePositions returns where each text is to start in the shared file set.
func (u *unit) reservePositions(texts [][]byte) (bases []int) {
	for _, text := range texts {
		reserved := u.fset.AddFile("", -1, len(text)+1)
		u.fset.RemoveFile(reserved)
		bases = append(bases, reserved.Base()+1)
	}
	return bases
}

// loadImports has the types of deps ready, and takes over their trouble.
func (u *unit) loadImports(deps []*node) error {
	if _, err := waitAll(deps, typesOf); err != nil {
		return err
	}
	for _, dep := range deps {
		rec, err := dep.declarations.wait()
		if err != nil {
			return err
		}
		u.rec.inherit(rec, !dep.isEager)
	}
	return nil
}

// ImportFrom implements types.ImporterFrom. Only cgo's own declarations are in another directory.
func (u *unit) ImportFrom(path, dir string, _ types.ImportMode) (*types.Package, error) {
	if path == "runtime/cgo" && u.generated != nil && dir != u.Dir {
		return cgoRuntime(), nil
	}
	return u.Import(path)
}

// Import implements types.Importer, for imports that have been loaded.
func (u *unit) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	dep := u.importNamed(path)
	if dep == nil || len(dep.GoFiles) == 0 {
		return nil, errors.New("no such package")
	}
	return dep.types.wait()
}

// check type-checks the syntax: with function bodies if there is an info to fill.
func (u *unit) check(info *types.Info) {
	u.typeErrors = nil
	cfg := u.typesConfig(&u.typeErrors)
	cfg.IgnoreFuncBodies = info == nil
	u.pkg = types.NewPackage(u.Path, u.Name)
	_ = types.NewChecker(cfg, u.fset, u.pkg, info).Files(u.syntax) // cfg.Error has seen it
}

// typesConfig returns settings that add each error to errs.
func (u *unit) typesConfig(errs *[]types.Error) *types.Config {
	cfg := &types.Config{
		Importer:    u,
		FakeImportC: true,
		Sizes:       u.sizes(),
		Error: func(err error) {
			// cgo's own declarations import packages that the listing does not link to.
			if e, ok := errors.AsType[types.Error](err); ok && (u.generated == nil || !u.generated[u.fset.Position(e.Pos).Filename]) {
				*errs = append(*errs, e)
			}
		},
	}
	if v := u.Module.GoVersion; v != "" {
		cfg.GoVersion = "go" + v
	}
	return cfg
}

func (n *node) sizes() types.Sizes { return types.SizesFor("gc", n.build.toolchain.settings["GOARCH"]) }

// noteTypeErrors records the first type error, unless a cause is already on record.
func (u *unit) noteTypeErrors() {
	if len(u.typeErrors) == 0 {
		return
	}
	u.rec.IllTyped = true
	if u.rec.Truncated {
		return
	}
	// A message that starts with a tab continues the one before it.
	errs := slices.DeleteFunc(slices.Clone(u.typeErrors), func(e types.Error) bool { return strings.HasPrefix(e.Msg, "\t") })
	first := slices.MinFunc(errs, func(a, b types.Error) int { return int(a.Pos - b.Pos) })
	message := first.Msg
	if more := len(errs) - 1; more > 0 {
		message += fmt.Sprintf(" (and %d more)", more)
	}
	pos := ""
	if first.Pos.IsValid() {
		pos = u.fset.Position(first.Pos).String()
	}
	u.fail(pos, message)
}
