// Package analyzer finds URL encoding mistakes.
//
// [Analyzer] runs the default rules under any go/analysis driver, and [New]
// builds one with other settings. A diagnostic's category is the name of its
// rule, and its message starts with that name, because most drivers drop the
// category.
package analyzer

import (
	"go/ast"
	"go/token"
	"reflect"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/analyzer/internal/hover"
	"github.com/urllint/urllint/analyzer/internal/rule"
	"github.com/urllint/urllint/analyzer/internal/solve"
	"github.com/urllint/urllint/analyzer/internal/summary"
	"github.com/urllint/urllint/internal/assets"
)

// Analyzer runs the default rules.
var Analyzer = New(Config{})

// New returns an analyzer with its own configuration, which the analyzer's
// flags can still change. If cfg is not valid, every run returns the reason.
func New(cfg Config) *analysis.Analyzer {
	validate := sync.OnceValue(func() error { return cfg.Validate() })
	a := NewPerDirectory(func(string) (*Config, error) { return &cfg, validate() })
	cfg.RegisterFlags(&a.Flags)
	cfg.registerListFlags(&a.Flags)
	return a
}

// NewPerDirectory returns an analyzer, without flags, for a run over modules that differ
// in configuration. configure is called concurrently with each package's directory,
// or with "" for a package of a downloaded module.
func NewPerDirectory(configure func(dir string) (*Config, error)) *analysis.Analyzer {
	facts := summary.New(func(pass *analysis.Pass) (summary.Options, error) {
		cfg, err := configure(directory(pass))
		if err != nil {
			return summary.Options{}, err
		}
		// go vet cannot show the user's entries to a downloaded module, so no driver does.
		if downloaded(pass) {
			return summary.Options{IsFiltered: cfg.FiltersDependencies}, nil
		}
		return summary.Options{Custom: cfg.customAPIs()}, cfg.checkAPIs(pass)
	})
	return &analysis.Analyzer{
		Name:             "urllint",
		Doc:              "find URL encoding mistakes",
		Requires:         []*analysis.Analyzer{facts, assets.Analyzer},
		ResultType:       reflect.TypeFor[*Result](),
		RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) {
			cfg, err := configure(directory(pass))
			if err != nil {
				return nil, err
			}
			pkg := pass.ResultOf[facts].(*solve.Package)
			for _, finding := range check(pass, pkg, cfg) {
				pass.Report(diagnostic(finding, cfg))
			}
			return &Result{pkg, pass.Files}, nil
		},
	}
}

// Result is the result of the analyzer on one package.
type Result struct {
	pkg   *solve.Package
	files []*ast.File
}

// Describe returns Markdown that explains the URL expression at pos, and its extent.
// The text is empty where there is no such expression.
func (r *Result) Describe(pos token.Pos) (markdown string, start, end token.Pos) {
	return hover.Describe(r.pkg, inspector.New(r.files).Root(), pos)
}

// A SuggestedFix has no field for safety, so its message carries the mark.
const unsafeSuffix = " (unsafe)"

// IsUnsafeFix reports whether a suggested fix's message marks it as unsafe.
func IsUnsafeFix(message string) bool { return strings.HasSuffix(message, unsafeSuffix) }

func diagnostic(f rule.Finding, cfg *Config) analysis.Diagnostic {
	d := analysis.Diagnostic{Pos: f.Pos, End: f.End, Category: f.Rule.Name, Message: f.Rule.Name + ": " + f.Message}
	if !cfg.OmitRelated {
		d.Related = cfg.notes(&f)
	}
	if f.Fix != nil {
		title := f.Fix.Title
		if !f.Fix.Safe {
			title += unsafeSuffix
		}
		d.SuggestedFixes = []analysis.SuggestedFix{{Message: title, TextEdits: f.Fix.Edits}}
	}
	return d
}
