package analyzer_test

import (
	"flag"
	"go/format"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/urllint/urllint/analyzer"
)

var updateGolden = flag.Bool("golden", false, "rewrite the golden files of the fixtures")

// A suite is a module in testdata whose every package is a fixture. See testdata/rules/README.md.
type suite struct {
	dir, module string
	config      analyzer.Config
}

var (
	defaultSuite = suite{"rules/default", "rules", analyzer.Config{UnsafeFixes: true}}
	strictSuite  = suite{"rules/strict", "rules", analyzer.Config{UnsafeFixes: true, Strict: true}}
	engineSuite  = suite{"engine", "engine", analyzer.Config{APIs: []analyzer.API{
		{Name: "engine/custom/house.Segment", Role: analyzer.EscapesPath},
		{Name: "engine/custom/house.Value", Role: analyzer.EscapesQuery},
		{Name: "engine/custom/house.Client.Param", Role: analyzer.TakesText, Param: 1},
		{Name: "engine/custom/house.Client.Open", Role: analyzer.TakesURL},
		{Name: "engine/custom/house.Code", Role: analyzer.Harmless},
		{Name: "engine/custom/house.Next", Role: analyzer.Harmless},
	}}}
	suites = []suite{defaultSuite, strictSuite, engineSuite}
)

func (s suite) path(tb testing.TB) string {
	tb.Helper()
	dir, err := filepath.Abs(filepath.Join("..", "testdata", s.dir))
	if err != nil {
		tb.Fatal(err)
	}
	return dir
}

func (s suite) compile(tb testing.TB) *build {
	tb.Helper()
	return readProgram(tb, s.dir, s.module).compile(tb)
}

func TestFixtures(t *testing.T) {
	for _, s := range suites {
		t.Run(s.dir, func(t *testing.T) {
			if s.config.UnsafeFixes {
				s.updateGoldenFiles(t)
				analysistest.RunWithSuggestedFixes(t, s.path(t), analyzer.New(s.config), "./...")
			} else {
				analysistest.Run(t, s.path(t), analyzer.New(s.config), "./...")
			}
		})
	}
}

// updateGoldenFiles also fails on the golden file of a fixture that has lost all its fixes, which analysistest does not read.
func (s suite) updateGoldenFiles(t *testing.T) {
	b := s.compile(t)
	for name, fixed := range b.fix(b.lint(s.config)) {
		golden := filepath.Join(s.path(t), strings.TrimPrefix(name, s.module)) + ".golden"
		if fixed == b.source[name] {
			if _, err := os.Stat(golden); err == nil {
				t.Errorf("%s has a golden file but no fix", name)
			}
		} else if *updateGolden {
			formatted, err := format.Source([]byte(fixed))
			if err == nil {
				err = os.WriteFile(golden, formatted, 0o644)
			}
			if err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestFixedFixturesCompileAndStayFixed(t *testing.T) {
	for _, s := range suites {
		t.Run(s.dir, func(t *testing.T) {
			s.config.UnsafeFixes = true
			before := s.compile(t)
			findings := before.lint(s.config)
			after := before.fix(findings).compile(t)
			left := after.lint(s.config)
			for _, found := range left {
				if len(found.SuggestedFixes) > 0 {
					t.Errorf("a second run has more to fix: %s", found)
				}
			}
			unfixed := 0
			for _, found := range findings {
				if len(found.SuggestedFixes) == 0 {
					unfixed++
				}
			}
			if len(left) > unfixed {
				t.Errorf("%d findings had no fix, but %d are left", unfixed, len(left))
			}
		})
	}
}

func TestStrictFixturesAreSilentByDefault(t *testing.T) {
	for _, found := range strictSuite.compile(t).lint(analyzer.Config{}) {
		t.Error(found)
	}
}

func TestStrictKeepsEveryDefaultFinding(t *testing.T) {
	b := defaultSuite.compile(t)
	strict := map[string]bool{}
	for _, found := range b.lint(analyzer.Config{Strict: true}) {
		strict[found.String()] = true
	}
	for _, found := range b.lint(analyzer.Config{}) {
		if !strict[found.String()] {
			t.Errorf("missing with Strict: %s", found)
		}
	}
}

func TestUnsafeFixesAreOfferedOnlyOnRequest(t *testing.T) {
	b := defaultSuite.compile(t)
	all := b.lint(analyzer.Config{UnsafeFixes: true})
	for i, found := range all {
		if len(found.SuggestedFixes) > 0 && analyzer.IsUnsafeFix(found.SuggestedFixes[0].Message) {
			all[i].SuggestedFixes = nil
		}
	}
	safe := b.fix(b.lint(analyzer.Config{}))
	if !maps.Equal(safe, b.fix(all)) {
		t.Error("the default fixes are not exactly the safe ones")
	}
	safe.compile(t)
}

func TestEveryRuleHasAFixture(t *testing.T) {
	seen := map[string]bool{}
	for _, s := range suites {
		for _, found := range s.compile(t).lint(s.config) {
			seen[found.Category] = true
		}
	}
	for _, rule := range analyzer.Rules() {
		if !seen[rule.Name] {
			t.Errorf("no fixture shows %s", rule.Name)
		}
	}
}

func TestRuleExamples(t *testing.T) {
	for _, rule := range analyzer.Rules() {
		t.Run(rule.Name, func(t *testing.T) {
			bad := snippet(rule.Bad).compile(t).lint(analyzer.Config{Strict: rule.StrictOnly})
			if len(bad) == 0 || strings.Trim(strings.ReplaceAll(rulesOf(bad), rule.Name, ""), " ") != "" {
				t.Errorf("the bad example gives %q", bad)
			}
			if good := snippet(rule.Good).compile(t).lint(analyzer.Config{Strict: true}); len(good) > 0 {
				t.Errorf("the good example gives %q", good)
			}
		})
	}
}
