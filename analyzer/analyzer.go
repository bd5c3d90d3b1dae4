// Package analyzer finds URL encoding mistakes.
package analyzer

import (
	"go/token"
	"reflect"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/rule"
	"github.com/urllint/urllint/analyzer/internal/summary"
)

// Config chooses what is reported.
type Config struct {
	Strict      bool
	UnsafeFixes bool
}

// Analyzer runs the default rules.
var Analyzer = New(Config{})

const unsafeSuffix = " (unsafe)"

// IsUnsafeFix reports whether a suggested fix's message marks it as unsafe.
func IsUnsafeFix(message string) bool { return strings.HasSuffix(message, unsafeSuffix) }

// Result is the result of the analyzer on one package.
type Result struct{ pkg *eval.Package }

// Describe returns Markdown that explains the URL expression at pos, and its extent.
// The text is empty where there is no such expression.
func (r *Result) Describe(pos token.Pos) (markdown string, start, end token.Pos) {
	return rule.Describe(r.pkg, pos)
}

// New returns an analyzer with its own configuration.
func New(cfg Config) *analysis.Analyzer {
	facts := summary.New(func(*analysis.Pass) ([]api.Custom, error) { return nil, nil })
	return &analysis.Analyzer{
		Name:             "urllint",
		Doc:              "find URL encoding mistakes",
		Requires:         []*analysis.Analyzer{facts},
		ResultType:       reflect.TypeFor[*Result](),
		RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) {
			pkg := pass.ResultOf[facts].(*eval.Package)
			keep := func(f *rule.Finding) bool { return cfg.Strict || !f.Strict }
			for _, f := range rule.Check(pass, pkg, rule.Options{UnsafeFixes: cfg.UnsafeFixes, Keep: keep}) {
				d := analysis.Diagnostic{Pos: f.Pos, End: f.End, Category: f.Rule.Name, Message: f.Rule.Name + ": " + f.Message, Related: f.Related}
				if f.Fix != nil {
					title := f.Fix.Title
					if !f.Fix.Safe {
						title += unsafeSuffix
					}
					d.SuggestedFixes = []analysis.SuggestedFix{{Message: title, TextEdits: f.Fix.Edits}}
				}
				pass.Report(d)
			}
			return &Result{pkg}, nil
		},
	}
}
