// Package summary is the analyzer that owns urllint's facts.
package summary

import (
	"reflect"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/eval"
)

type summarised struct{}

func (*summarised) AFact() {}

// New returns the fact analyzer. Its result is an *eval.Package.
// custom is called once per package, after flags are parsed.
func New(custom func(*analysis.Pass) ([]api.Custom, error)) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:             "urlfacts",
		Doc:              "summarise what functions do with URL text",
		Requires:         []*analysis.Analyzer{inspect.Analyzer},
		FactTypes:        []analysis.Fact{new(summarised)},
		ResultType:       reflect.TypeFor[*eval.Package](),
		RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) {
			_, err := custom(pass)
			return new(eval.Package), err
		},
	}
}
