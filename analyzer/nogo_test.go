package analyzer_test

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/go/analysis"

	"github.com/urllint/urllint/analyzer"
)

// runLikeNogo gives an analyzer only what Bazel's nogo does: flags, files named from the
// execution root, and a pass without ReadFile, Module, IgnoredFiles or TypeErrors.
func runLikeNogo(t *testing.T, flags, files map[string]string) (found []analysis.Diagnostic) {
	t.Chdir(t.TempDir())
	root := analyzer.New(analyzer.Config{})
	for name, value := range flags {
		if err := root.Flags.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	fset := token.NewFileSet()
	var syntax []*ast.File
	for name, text := range files {
		if err := os.CopyFS(".", fstest.MapFS{name: {Data: []byte(text)}}); err != nil {
			t.Fatal(err)
		}
		file, err := parser.ParseFile(fset, name, nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		syntax = append(syntax, file)
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Scopes: map[ast.Node]*types.Scope{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, Instances: map[*ast.Ident]types.Instance{},
	}
	pkg, err := (&types.Config{Importer: importer.ForCompiler(fset, "gc", nil)}).Check("example.com/shop", fset, syntax, info)
	if err != nil {
		t.Fatal(err)
	}
	var run func(a *analysis.Analyzer) any
	run = func(a *analysis.Analyzer) any {
		results := map[*analysis.Analyzer]any{}
		for _, required := range a.Requires {
			results[required] = run(required)
		}
		result, err := a.Run(&analysis.Pass{
			Analyzer: a, Fset: fset, Files: syntax, Pkg: pkg, TypesInfo: info, TypesSizes: types.SizesFor("gc", "amd64"), ResultOf: results,
			Report:            func(d analysis.Diagnostic) { found = append(found, d) },
			ImportObjectFact:  func(types.Object, analysis.Fact) bool { return false },
			ImportPackageFact: func(*types.Package, analysis.Fact) bool { return false },
			ExportObjectFact:  func(types.Object, analysis.Fact) {},
			ExportPackageFact: func(analysis.Fact) {},
		})
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	run(root)
	return found
}

func TestUnderNogo(t *testing.T) {
	const header = "package shop\nimport \"net/url\"\n"
	found := runLikeNogo(t, map[string]string{
		"unsafe-fixes": "true",
		"exclude":      "[shop/old.go]",
		"apis":         "[{name: example.com/shop.Store.Find, role: takes-text}]",
	}, map[string]string{
		"shop/old.go":  header + `func Old(v url.Values, s string) { v.Set("k", url.QueryEscape(s)) }`,
		"shop/shop.go": header + "type Store interface{ Find(string) }\nfunc Find(store Store, s string) { store.Find(url.QueryEscape(s)) }\n",
	})
	if len(found) != 1 || !strings.Contains(found[0].Message, "Store.Find") || len(found[0].SuggestedFixes) != 1 {
		t.Errorf("got %+v", found)
	}
}

func TestBadListFlags(t *testing.T) {
	for _, test := range []struct{ name, value, want string }{
		{"exclude", "legacy", "want a list"},
		{"exclude", "[legacy", "yaml"},
		{"apis", "[{name: example.com/p.F, role: nope}]", "unknown role"},
	} {
		if err := analyzer.New(analyzer.Config{}).Flags.Set(test.name, test.value); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("-%s=%s: got %v", test.name, test.value, err)
		}
	}
}
