package analyzer_test

import (
	"flag"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/urllint/urllint/analyzer"
)

var (
	chainSeed    = flag.Uint64("differential.seed", 1, "the seed of the random chains and shuffles")
	chainCount   = flag.Int("differential.chains", 240, "the number of random chains")
	onlySpecimen = flag.String("differential.only", "", "test only the specimens whose names match this `regexp`")
	showSpecimen = flag.Bool("differential.show", false, "log the program and the findings of each specimen")
)

// chosen returns the specimens that -differential.only leaves, and skips the test if there are none.
func chosen(t *testing.T, all []specimen) []specimen {
	pattern, err := regexp.Compile(*onlySpecimen)
	if err != nil {
		t.Fatal(err)
	}
	if all = slices.DeleteFunc(all, func(s specimen) bool { return !pattern.MatchString(s.String()) }); len(all) == 0 {
		t.Skip("no specimen matches -differential.only")
	}
	return all
}

func byPackage(findings []reported) map[string][]reported {
	groups := map[string][]reported{}
	for _, found := range findings {
		groups[path.Dir(found.file)] = append(groups[path.Dir(found.file)], found)
	}
	return groups
}

// isFoundIn reports whether one of a specimen's findings has the rule of its mistake.
func (s specimen) isFoundIn(findings []reported) bool {
	return slices.ContainsFunc(findings, func(found reported) bool { return found.Category == s.rule })
}

func TestDifferential(t *testing.T) {
	t.Run("single", func(t *testing.T) { checkSpecimens(t, singleSpecimens(), 95) })
	t.Run("chains", func(t *testing.T) { checkSpecimens(t, chainedSpecimens(*chainSeed, *chainCount), 90) })
}

// checkSpecimens wants the default rules to find a share of the bugs, and to report nothing else.
func checkSpecimens(t *testing.T, specimens []specimen, wantPercent int) {
	specimens = chosen(t, specimens)
	findings := byPackage(programOf(t, specimens...).compile(t).lint(analyzer.Config{}))
	var bugs int
	var missed, flagged []string
	for _, s := range specimens {
		own := findings[s.importPath()]
		delete(findings, s.importPath())
		if *showSpecimen {
			t.Logf("%s\n%sfindings: %s", s, programOf(t, s).listing(), own)
		}
		if !s.isTwin {
			bugs++
			if !s.isFoundIn(own) {
				missed = append(missed, s.String())
			}
		} else if len(own) > 0 {
			flagged = append(flagged, fmt.Sprintf("%s: %s", s, own[0].Message))
		}
	}

	found := bugs - len(missed)
	t.Logf("found %d of %d bugs (%.1f%%); flagged %d of %d twins", found, bugs, 100*float64(found)/float64(max(bugs, 1)), len(flagged), len(specimens)-bugs)
	if 100*found < wantPercent*bugs {
		t.Errorf("found fewer than %d%% of the bugs; missed:\n%s", wantPercent, strings.Join(missed, "\n"))
	} else if len(missed) > 0 {
		t.Logf("missed:\n%s", strings.Join(missed, "\n"))
	}
	if len(flagged) > 0 {
		t.Errorf("flagged correct twins:\n%s", strings.Join(flagged, "\n"))
	}
	for _, inHelpers := range findings {
		t.Errorf("flagged helpers that make no URL: %s", inHelpers)
	}
	if t.Failed() && !*showSpecimen {
		t.Log("to see a program, add: -v -differential.show -differential.only NAME")
	}
}

// listing returns every file under its name.
func (p program) listing() string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(p)) {
		fmt.Fprintf(&text, "-- %s --\n%s", name, p[name])
	}
	return text.String()
}
