package driver

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// analyse type-checks the package in full and runs the analyzer, or for a dependency
// just the part of it that makes facts.
func (n *node) analyse() (*record, error) {
	if n.isEager {
		defer n.finishedOne()
	}
	in, err := n.inputs()
	if err != nil {
		return nil, err
	}
	if rec := n.recallAnalysis(in); rec != nil {
		return rec, nil
	}
	u := n.newUnit()
	defer u.release()
	if err := u.loadImports(n.imports); err != nil {
		return nil, err
	}
	if n.isEager {
		defer n.eagerSlots.take()()
	}
	info, err := u.checkBodies()
	if err != nil {
		return nil, err
	}
	p := &passes{unit: u, info: info, results: map[*analysis.Analyzer]any{}, own: factSet{}}
	if err := p.runAll(); err != nil {
		if n.ctx.Err() != nil || errors.Is(err, errChanged) {
			return nil, err
		}
		cause, ok := errors.AsType[PackageError](err)
		if !ok {
			cause = PackageError{Package: n.Path, Message: oneLine(err.Error())}
		}
		u.rec.addErrors(cause)
		u.rec.transient, u.rec.Diagnostics, u.rec.facts = true, nil, nil
	}
	if n.isEager && n.importable {
		if err := u.describeSurface(); err != nil {
			return nil, err
		}
	}
	kind := withFacts
	if n.root {
		kind, u.rec.Layout = withDiagnostics, in.layout[:]
	}
	n.remember(kind, in, u.rec)
	return u.rec, nil
}

func (n *node) recallAnalysis(in inputs) *record {
	if n.inspected() {
		return nil
	}
	if !n.root {
		if rec := n.recall(withFacts, in); rec != nil && (!n.isEager || rec.Surface != nil) {
			return rec
		}
	}
	if !n.isEager {
		return nil
	}
	rec := n.recall(withDiagnostics, in)
	if rec != nil && n.root && len(rec.Diagnostics) > 0 && !bytes.Equal(rec.Layout, in.layout[:]) {
		return nil
	}
	return rec
}

func (n *node) inspected() bool {
	return n.root && n.Inspect != nil && slices.Contains(n.GoFiles, n.Inspect.File)
}

func (u *unit) checkBodies() (*types.Info, error) {
	if err := u.parse(u.GoFiles, true); err != nil {
		return nil, err
	}
	if u.importsC() && (u.isEager || u.exactC) && !u.rec.IllTyped {
		u.release()
		compiled, err := u.runCgo()
		if err != nil {
			return nil, err
		}
		if err := u.parse(compiled, true); err != nil {
			return nil, err
		}
	}
	size := 0
	for _, file := range u.parsed {
		size += file.Size()
	}
	// Growing these maps is a fifth of the cost of checking. The ratios are typical of Go source.
	info := &types.Info{
		Types:      make(map[ast.Expr]types.TypeAndValue, size/16),
		Defs:       make(map[*ast.Ident]types.Object, size/128),
		Uses:       make(map[*ast.Ident]types.Object, size/24),
		Selections: make(map[*ast.SelectorExpr]*types.Selection, size/128),
		Implicits:  map[ast.Node]types.Object{},
		Instances:  map[*ast.Ident]types.Instance{},
		Scopes:     map[ast.Node]*types.Scope{},

		FileVersions: map[*ast.File]string{},
	}
	u.check(info)
	if u.isEager { // the bodies of lazy packages are not this run's to judge
		u.noteTypeErrors()
	}
	return info, u.ctx.Err()
}

// describeSurface fills in what importers see of an eager package.
func (u *unit) describeSurface() (err error) {
	u.rec.Needs = findSurface(u.syntax, u.importName).imports()
	if u.rec.export, err = u.exportData(u.fset); err != nil {
		return err
	}
	bare, err := u.exportData(nil)
	sum := new(hasher).text(string(bare), string(u.rec.facts)).sum()
	u.rec.Surface = sum[:]
	return err
}

// passes runs analyzers on one unit.
type passes struct {
	*unit
	info    *types.Info
	results map[*analysis.Analyzer]any
	own     factSet
	err     error // from loading the facts of another package
}

func (p *passes) runAll() (err error) {
	defer catchPanic(p.Path, &err)
	for _, a := range requirements(p.Analyzer) {
		if p.root || len(a.FactTypes) > 0 {
			if err := p.runOne(a); err != nil {
				return err
			}
		}
	}
	if p.inspected() {
		for _, file := range p.parsed {
			if result, ran := p.results[p.Analyzer]; ran && file.Name() == p.Inspect.File {
				p.Inspect.Visit(file, result)
			}
		}
	}
	if p.err == nil && p.importable {
		p.rec.facts, p.err = p.own.encode()
	}
	return p.err
}

// requirements returns a and all that it requires, each after its own requirements.
func requirements(a *analysis.Analyzer) []*analysis.Analyzer {
	var all []*analysis.Analyzer
	for _, required := range a.Requires {
		for _, r := range requirements(required) {
			if !slices.Contains(all, r) {
				all = append(all, r)
			}
		}
	}
	return append(all, a)
}

func (p *passes) runOne(a *analysis.Analyzer) error {
	if _, done := p.results[a]; done || p.rec.IllTyped && !a.RunDespiteErrors {
		return nil
	}
	resultOf := map[*analysis.Analyzer]any{}
	for _, required := range a.Requires {
		err := p.runOne(required)
		result, ran := p.results[required]
		if !ran {
			return err
		}
		resultOf[required] = result
	}
	if err := p.ctx.Err(); err != nil {
		return err
	}
	module := p.Module
	result, err := a.Run(&analysis.Pass{
		Analyzer: a, ResultOf: resultOf, Module: &module,
		Fset: p.fset, Files: p.syntax, OtherFiles: p.OtherFiles,
		Pkg: p.pkg, TypesInfo: p.info, TypesSizes: p.sizes(), TypeErrors: p.allErrors(),
		ReadFile: p.readFile,
		Report: func(d analysis.Diagnostic) {
			if a == p.Analyzer && p.root {
				p.addDiagnostic(d)
			}
		},
		ImportObjectFact:  func(obj types.Object, fact analysis.Fact) bool { return p.importFact(obj.Pkg(), obj, fact) },
		ImportPackageFact: func(pkg *types.Package, fact analysis.Fact) bool { return p.importFact(pkg, nil, fact) },
		ExportObjectFact:  p.exportFact,
		ExportPackageFact: func(fact analysis.Fact) { p.exportFact(nil, fact) },
	})
	if err != nil {
		return err
	}
	p.results[a] = result
	return nil
}

// allErrors is never empty for a package with errors: analyzers have no other way to tell.
func (u *unit) allErrors() []types.Error {
	if u.rec.IllTyped && len(u.typeErrors) == 0 {
		return []types.Error{{Fset: u.fset, Msg: "the package could not be read in full"}}
	}
	return u.typeErrors
}

// readFile serves only files that are part of the cache key.
func (u *unit) readFile(name string) ([]byte, error) {
	if text, ok := u.sources[name]; ok {
		return text, nil
	}
	if slices.Contains(u.OtherFiles, name) {
		return u.files.read(name)
	}
	return nil, fmt.Errorf("%s is not a file of package %s", name, u.Path)
}
