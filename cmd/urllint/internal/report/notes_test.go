package report

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/urllint/urllint/analyzer"
	"github.com/urllint/urllint/cmd/urllint/internal/driver"
)

// traced makes a finding on line 3 with a step on each of the given lines, and one note of each other kind.
func traced(t *testing.T, lines ...int) *Report {
	dir := t.TempDir()
	places, sources := findings(filepath.Join(dir, "a.go"), strings.Repeat("«x»\n", 9))
	d := places[2]
	note := func(line int, kind analyzer.NoteKind, text string) {
		d.Related = append(d.Related, driver.Related{Pos: places[line-1].Pos, End: places[line-1].End, Message: string(kind) + text})
	}
	for _, line := range lines {
		note(line, analyzer.Step, fmt.Sprint("step ", line))
	}
	note(9, analyzer.Remark, "see this")
	note(3, analyzer.Reason, "it is a request's value")
	note(3, analyzer.FixCaveat, "the text is also signed")
	note(3, analyzer.StrictOnly, "it could hold anything")
	return &Report{Findings: []driver.Diagnostic{d}, Dir: dir, Sources: sources}
}

func TestNotesOnATerminal(t *testing.T) {
	r := traced(t, 1, 2, 3, 4, 5, 6, 7)
	r.StrictWouldAdd = 2
	const want = `a.go:3:1: some-rule: 100% wrong
  3 | x
    | ^
    trace: a.go:1:1: step 1
    trace: a.go:2:1: step 2
    trace: ... 3 more steps (-format json has them all)
    trace: a.go:6:1: step 6
    trace: a.go:7:1: step 7
    note: a.go:9:1: see this
    because: it is a request's value
    not fixed by -fix: the text is also signed

1 finding. For the reasons, run: urllint explain some-rule
-strict would add 2 findings.
`
	if got := printed(t, r, Terminal(false)); got != want {
		t.Errorf("got:\n%s", got)
	}
	if got := printed(t, traced(t, 1, 2, 3, 4, 5), Terminal(false)); strings.Count(got, ": step ") != 5 {
		t.Errorf("a short trace is not whole:\n%s", got)
	}
	if got := printed(t, traced(t, 3, 3), Terminal(false)); strings.Contains(got, "trace:") {
		t.Errorf("a trace inside the finding is shown:\n%s", got)
	}
	if got := printed(t, &Report{StrictWouldAdd: 1}, Terminal(false)); got != "-strict would add 1 finding.\n" {
		t.Errorf("a clean run gives %q", got)
	}
}

func TestNotesInJSON(t *testing.T) {
	const texts = " it is a request's value the text is also signed}"
	for want, steps := range map[string][]int{
		"{[{1 step 1} {9 see this} {5 step 5}] [{1 step 1} {2 step 2} {5 step 5}]": {1, 2, 5},
		"{[{9 see this} {5 step 5}] [{3 step 3} {5 step 5}]":                       {3, 5},
		"{[{1 step 1} {9 see this}] [{1 step 1}]":                                  {1},
		"{[{9 see this}] []": nil,
	} {
		type place struct {
			Line    int
			Message string
		}
		var got struct {
			Findings []struct {
				Related, Trace    []place
				Reason, FixCaveat string
			}
		}
		if err := json.Unmarshal([]byte(printed(t, traced(t, steps...), JSON)), &got); err != nil || fmt.Sprint(got.Findings[0]) != want+texts {
			t.Errorf("%v: got %v, %v", steps, got, err)
		}
	}
}

func TestTraceInSARIF(t *testing.T) {
	got := compact(t, printed(t, traced(t, 1, 2, 5), SARIF))
	_, flow, _ := strings.Cut(got, `"codeFlows":[{"threadFlows":[{"locations":[{"location":{"message":{"text":"step 1"},"physicalLocation":`)
	flow, _, _ = strings.Cut(flow, "]}]}]")
	if _, rest, _ := strings.Cut(flow, "step 2"); !strings.Contains(rest, "step 5") || strings.Contains(got, "because: ") {
		t.Errorf("got %s", got)
	}
	if strings.Contains(printed(t, traced(t), SARIF), "codeFlows") {
		t.Error("a finding without a trace has a code flow")
	}
}
