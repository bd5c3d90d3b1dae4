package driver

import (
	"path/filepath"
	"reflect"
	"runtime"
	"testing"

	"github.com/urllint/urllint/analyzer"
)

func corpusOptions(t *testing.T) Options {
	dir, err := filepath.Abs("../../../../testdata/corpus")
	if err != nil {
		t.Fatal(err)
	}
	return Options{Analyzer: analyzer.New(analyzer.Config{Strict: true, UnsafeFixes: true}), Summarised: analyzer.MakesURLs, Dir: dir}
}

func TestURLFindingsAreThoseOfChecker(t *testing.T) {
	t.Parallel()
	opts := corpusOptions(t)
	opts.CacheDir = t.TempDir()
	agreeWithOracle(t, opts, 40)
}

func TestResultDoesNotDependOnTheNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var results []*Result
	for _, cores := range []int{1, 16} {
		runtime.GOMAXPROCS(cores)
		result, err := Run(t.Context(), corpusOptions(t))
		if err != nil {
			t.Fatal(err)
		}
		results = append(results, result)
	}
	if len(results[0].Diagnostics) == 0 || !reflect.DeepEqual(results[0], results[1]) {
		t.Errorf("one core gives %v, sixteen give %v", places(results[0]), places(results[1]))
	}
}
