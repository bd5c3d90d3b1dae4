package summary

import (
	"go/token"
	"go/types"
	"testing"

	"golang.org/x/tools/go/analysis"
)

func TestPackageWithoutFilesExportsNothing(t *testing.T) {
	pkg := run(&analysis.Pass{
		Fset:              token.NewFileSet(),
		Pkg:               types.NewPackage("example.com/onlytests", "onlytests"),
		TypesInfo:         new(types.Info),
		ExportPackageFact: func(fact analysis.Fact) { t.Errorf("exported %v", fact) },
	}, Options{})
	if files := pkg.Solve(); len(files) != 0 {
		t.Errorf("solved %d files, want none", len(files))
	}
}
