package summary

import (
	"go/token"
	"go/types"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
	"golang.org/x/tools/go/ast/inspector"
)

func TestPackageWithoutFilesExportsNothing(t *testing.T) {
	pkg := run(&analysis.Pass{
		Fset:              token.NewFileSet(),
		Pkg:               types.NewPackage("example.com/onlytests", "onlytests"),
		TypesInfo:         new(types.Info),
		ResultOf:          map[*analysis.Analyzer]any{inspect.Analyzer: inspector.New(nil)},
		ExportPackageFact: func(fact analysis.Fact) { t.Errorf("exported %v", fact) },
	}, nil)
	if files := pkg.Solve(); len(files) != 0 {
		t.Errorf("solved %d files, want none", len(files))
	}
}
