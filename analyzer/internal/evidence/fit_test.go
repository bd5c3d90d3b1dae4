package evidence

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

// A sample is a labelled finding. See testdata/field/README.md.
type sample struct {
	repository, verdict string
	signals             *Case
	// share is less than 1 where a repository has many such findings, which are one habit rather than many facts.
	share float64
}

// worth is what it gains a user to be shown a finding.
var worth = map[string]float64{"true": 2, "unlikely": -1, "false": -4}

// minSupport is the number of repositories that must speak for a change to a weight or a word.
const minSupport = 3

func readSamples(t *testing.T) []sample {
	text, err := os.ReadFile("../../../testdata/field/signals.tsv")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(text), "\r", "")), "\n")[1:]
	var all []sample
	alike := map[[3]string][]int{}
	for i, line := range lines {
		cells := strings.Split(line, "\t")
		signals, ok := ParseCase(cells[3])
		if !ok {
			t.Fatalf("signals.tsv:%d: unknown signal in %q", i+2, cells[3])
		}
		all = append(all, sample{repository: cells[0], verdict: cells[2], signals: signals})
		alike[[3]string(cells)] = append(alike[[3]string(cells)], i)
	}
	const most = 3.0
	for _, group := range alike {
		for _, i := range group {
			all[i].share = min(1, most/float64(len(group)))
		}
	}
	return all
}

type weights [signals]int

func (w *weights) shows(s sample) bool {
	return s.signals.IsConvincingWith(func(s Signal) int { return w[s] })
}

func tableWeights() weights {
	var w weights
	for _, s := range Signals() {
		w[s] = s.Weight()
	}
	return w
}

// gains returns what each repository gains if a finding is shown where isShown says so, rather than where w does.
func gains(samples []sample, w weights, isShown func(sample) bool) (total float64, support int) {
	byRepository := map[string]float64{}
	for _, s := range samples {
		switch before, after := w.shows(s), isShown(s); {
		case after && !before:
			byRepository[s.repository] += s.share * worth[s.verdict]
		case before && !after:
			byRepository[s.repository] -= s.share * worth[s.verdict]
		}
	}
	best := 0.0
	for _, name := range slices.Sorted(maps.Keys(byRepository)) {
		if total += byRepository[name]; byRepository[name] > 0 {
			best, support = max(best, byRepository[name]), support+1
		}
	}
	return total - best, support // it must still gain with any one repository left out
}

// The table is a fixed point of the fit: no step in one weight gains once the repository that it suits best is left out.
func TestNoOtherWeightFitsTheLabelsBetter(t *testing.T) {
	samples, w := readSamples(t), tableWeights()
	for _, s := range Signals() {
		others := []int{w[s] - 2, w[s] - 1, w[s] + 1, w[s] + 2}
		if w[s] == veto {
			others = []int{-1, 0}
		}
		for _, weight := range others {
			other := w
			other[s] = weight
			if gain, support := gains(samples, w, other.shows); gain > 0 && support >= minSupport {
				t.Errorf("a weight of %d for %q, rather than %d, gains %.1f with the support of %d repositories", weight, s, w[s], gain, support)
			}
		}
	}
	shown := map[string]int{}
	for _, s := range samples {
		if w.shows(s) {
			shown[s.verdict]++
		}
	}
	t.Logf("of %d labelled findings, these are shown by default: %v", len(samples), shown)
}

// The same holds for words: showing or hiding all the findings whose name ends in one word gains nothing.
func TestNoWordIsInTheWrongClass(t *testing.T) {
	byWord := map[string][]sample{}
	for _, s := range readSamples(t) {
		if word := lastWordOf(s.signals); word != "" {
			byWord[word] = append(byWord[word], s)
		}
	}
	for word, samples := range byWord {
		for _, isShown := range []bool{true, false} {
			if gain, support := gains(samples, tableWeights(), func(sample) bool { return isShown }); gain > 0 && support >= minSupport {
				t.Errorf("shown=%t for names that end in %q gains %.1f with the support of %d repositories", isShown, word, gain, support)
			}
		}
	}
}

// lastWordOf returns the end of the name that a query value is judged by, if nothing else decides.
func lastWordOf(c *Case) string {
	if !c.Has(RawInQuery) || slices.ContainsFunc(c.observed, func(o observation) bool { return table[o.Signal].kind == proof || o.Weight() == veto }) {
		return ""
	}
	for _, o := range c.observed {
		if name, _, isGuess := strings.Cut(o.detail, `" is `); isGuess && len(words(name)) > 0 {
			return words(name)[len(words(name))-1]
		}
	}
	return ""
}
