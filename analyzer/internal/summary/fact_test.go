package summary

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"
)

func TestFacts(t *testing.T) {
	dir, err := filepath.Abs(filepath.Join("..", "..", "..", "testdata", "facts"))
	if err != nil {
		t.Fatal(err)
	}
	analysistest.Run(t, dir, New(func(*analysis.Pass) (Options, error) { return Options{}, nil }), "./...")
}
