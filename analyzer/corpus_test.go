package analyzer_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/urllint/urllint/analyzer"
)

var bugMarker = regexp.MustCompile(`\s*// BUG\b.*`)

// compileCorpus returns the corpus without its markers, and the "file:line" of each.
func compileCorpus(t *testing.T) (*build, map[string]bool) {
	p, marked := readFolder(t, "corpus", "cases"), map[string]bool{}
	for name, source := range p {
		lines := strings.Split(source, "\n")
		for i, line := range lines {
			if lines[i] = bugMarker.ReplaceAllString(line, ""); lines[i] != line && strings.HasSuffix(name, ".go") {
				marked[fmt.Sprintf("%s:%d", name, i+1)] = true
			}
		}
		p[name] = strings.Join(lines, "\n")
	}
	return p.compileSelected(t), marked
}

// caseOf splits "cases/NAME/bad/code.go".
func caseOf(file string) (name, twin string) {
	parts := strings.Split(file, "/")
	return parts[1], parts[2]
}

// expectations returns the cases in each state that expected.tsv lists for a tier.
func expectations(t *testing.T, tier string) map[string][]string {
	table, err := os.ReadFile(filepath.Join("..", "testdata", "corpus", "expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	cases := map[string][]string{}
	for line := range strings.Lines(string(table)) {
		row := strings.Split(strings.TrimSpace(line), "\t")
		if len(row) != 4 {
			t.Fatalf("expected.tsv: want a case, a state, tiers and a reason in %q", line)
		}
		if slices.Contains(strings.Split(row[2], ","), tier) {
			cases[row[1]] = append(cases[row[1]], row[0])
		}
	}
	return cases
}

func TestCorpus(t *testing.T) {
	b, marked := compileCorpus(t)
	for tier, cfg := range map[string]analyzer.Config{"default": {}, "strict": {Strict: true}} {
		t.Run(tier, func(t *testing.T) {
			expected := expectations(t, tier)
			missed, alarmed := map[string]bool{}, map[string]bool{}
			for place := range marked {
				name, _ := caseOf(place)
				missed[name] = true
			}
			bugs := len(missed)
			for _, found := range b.lint(cfg) {
				switch name, twin := caseOf(found.file); {
				case marked[fmt.Sprintf("%s:%d", found.file, found.line)]:
					delete(missed, name)
				case twin == "good":
					alarmed[name] = true
					if !cfg.Strict || !slices.Contains(expected["alarm"], name) {
						t.Errorf("false alarm: %s", found)
					}
				}
			}
			for _, name := range slices.Sorted(maps.Keys(missed)) {
				if !slices.Contains(expected["missed"], name) {
					t.Errorf("%s is no longer found", name)
				}
			}
			for state, actual := range map[string]map[string]bool{"missed": missed, "alarm": alarmed} {
				for _, name := range expected[state] {
					if !actual[name] {
						t.Errorf("expected.tsv says %s for %s, which is now right: take this tier off its line", state, name)
					}
				}
			}
			t.Logf("reported %d of %d bugs; false alarms in %d programs", bugs-len(missed), bugs, len(alarmed))
		})
	}
}

func TestFixedCorpusCompiles(t *testing.T) {
	b, _ := compileCorpus(t)
	b.fix(b.lint(analyzer.Config{Strict: true, UnsafeFixes: true})).compileSelected(t)
}
