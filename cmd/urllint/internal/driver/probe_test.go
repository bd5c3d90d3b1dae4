package driver

import (
	"fmt"
	"go/ast"
	"go/types"
	"iter"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"
)

// marked is the fact that a declaration's name starts with Bad, or that it mentions a marked one.
type marked struct{ Via string }

func (*marked) AFact() {}

// A probe reports every use of a marked object, and notes the packages that it is run on.
type probe struct {
	*analysis.Analyzer
	mu  sync.Mutex
	ran []string
}

func newProbe() *probe {
	p := new(probe)
	marks := &analysis.Analyzer{
		Name: "marks", Doc: "mark", FactTypes: []analysis.Fact{new(marked)}, RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) {
			if pass.Module.Path != "" || pass.Pkg.Name() == "loose" {
				p.mu.Lock()
				p.ran = append(p.ran, pass.Pkg.Name())
				p.mu.Unlock()
				mark(pass)
			}
			return lookup(pass.ImportObjectFact), nil
		},
		ResultType: lookupType,
	}
	p.Analyzer = &analysis.Analyzer{
		Name: "probe", Doc: "report", Requires: []*analysis.Analyzer{marks}, RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) {
			for _, file := range pass.Files {
				for id, via := range markedUses(pass, file, pass.ResultOf[marks].(lookup)) {
					pass.Report(analysis.Diagnostic{
						Pos: id.Pos(), End: id.End(), Category: "probe", Message: via,
						Related: []analysis.RelatedInformation{{Pos: pass.TypesInfo.Uses[id].Pos(), Message: "declared"}},
						SuggestedFixes: []analysis.SuggestedFix{{
							Message: "rename", TextEdits: []analysis.TextEdit{{Pos: id.Pos(), End: id.End(), NewText: []byte("Good")}},
						}},
					})
				}
			}
			return nil, nil
		},
	}
	return p
}

type lookup func(types.Object, analysis.Fact) bool

var lookupType = reflect.TypeFor[lookup]()

func mark(pass *analysis.Pass) {
	for id, object := range pass.TypesInfo.Defs {
		if id.Name == "Panic" {
			panic("probe gave up")
		}
		if object != nil && strings.HasPrefix(id.Name, "Bad") {
			pass.ExportObjectFact(object, &marked{id.Name})
		}
	}
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && pass.TypesInfo.Defs[fn.Name] != nil {
				for _, via := range markedUses(pass, fn, pass.ImportObjectFact) {
					pass.ExportObjectFact(pass.TypesInfo.Defs[fn.Name], &marked{fn.Name.Name + ">" + via})
					break
				}
			}
		}
	}
}

func markedUses(pass *analysis.Pass, root ast.Node, find lookup) iter.Seq2[*ast.Ident, string] {
	return func(yield func(*ast.Ident, string) bool) {
		for n := range ast.Preorder(root) {
			id, _ := n.(*ast.Ident)
			object := pass.TypesInfo.Uses[id]
			switch o := object.(type) {
			case *types.Func:
				object = o.Origin()
			case *types.Var:
				object = o.Origin()
			case nil:
				continue
			}
			if fact := new(marked); object.Pkg() != nil && find(object, fact) && !yield(id, fact.Via) {
				return
			}
		}
	}
}

// A fixture is a tree of files, with a probe and a cache of its own.
type fixture struct {
	*testing.T
	Options
	probe *probe
	clock time.Time
}

func newFixture(t *testing.T, archive string) *fixture {
	t.Helper()
	t.Parallel()
	f := &fixture{T: t, probe: newProbe(), clock: time.Now().Add(-time.Hour)}
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	f.Options = Options{Analyzer: f.probe.Analyzer, Dir: dir, CacheDir: t.TempDir(), Env: []string{"GOPROXY=off", "GOFLAGS="}}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		f.write(file.Name, string(file.Data))
	}
	return f
}

func (f *fixture) path(name string) string { return filepath.Join(f.Dir, filepath.FromSlash(name)) }

// write dates the file and its directories in the past, so that listings of them are kept.
func (f *fixture) write(name, text string) {
	f.Helper()
	f.must(os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	f.must(os.WriteFile(f.path(name), []byte(text), 0o666))
	f.clock = f.clock.Add(time.Second)
	for path := f.path(name); within(f.Dir, path); path = filepath.Dir(path) {
		f.must(os.Chtimes(path, f.clock, f.clock))
	}
}

func (f *fixture) read(name string) string {
	f.Helper()
	text, err := os.ReadFile(f.path(name))
	f.must(err)
	return string(text)
}

func (f *fixture) replace(name, old, new string) {
	f.Helper()
	if !strings.Contains(f.read(name), old) {
		f.Fatalf("%s does not hold %q", name, old)
	}
	f.write(name, strings.Replace(f.read(name), old, new, 1))
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) run(args ...string) *Result {
	f.Helper()
	f.Args, f.probe.ran = args, nil
	result, err := Run(f.Context(), f.Options)
	f.must(err)
	return result
}

// lines renders diagnostics, errors and skipped files, with paths relative to the fixture.
func (f *fixture) lines(result *Result) []string {
	var lines []string
	for _, d := range result.Diagnostics {
		lines = append(lines, fmt.Sprintf("%s:%d: %s", d.Pos.File, d.Pos.Line, d.Message))
	}
	for _, e := range result.Errors {
		lines = append(lines, "error: "+e.Error())
	}
	for _, u := range result.Unloaded {
		lines = append(lines, fmt.Sprintf("unloaded: %s: %s: %v", strings.Join(u.Files, " "), u.Configuration, u.Cause))
	}
	for _, s := range result.Skipped {
		lines = append(lines, "skipped: "+s.File+": "+s.Reason)
	}
	for i, line := range lines {
		lines[i] = filepath.ToSlash(strings.ReplaceAll(line, f.Dir+string(filepath.Separator), ""))
	}
	return lines
}

// expect compares the result's lines with prefixes of them.
func (f *fixture) expect(result *Result, want ...string) {
	f.Helper()
	if got := f.lines(result); !slices.EqualFunc(got, want, strings.HasPrefix) {
		f.Errorf("got:\n\t%s\nwant:\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}

func (f *fixture) expectAnalysed(want ...string) {
	f.Helper()
	if got := slices.Sorted(slices.Values(f.probe.ran)); !slices.Equal(got, want) {
		f.Errorf("analysed %v, want %v", got, want)
	}
}
