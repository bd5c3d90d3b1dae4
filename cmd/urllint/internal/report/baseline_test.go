package report

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/urllint/urllint/cmd/urllint/internal/driver"
)

const recordedSource = `package p

var v = get(«a + b»)

func (t *T[K]) m() {
	get("x", «s»)
	get("x", «s»)
	get("y", «s»)
}
`

// formatOne is what the first release wrote for recordedSource. Every release must read it.
const formatOne = `{
  "urllint-baseline": 1,
  "findings": [
    {"file":"p/p.go","in":"T.m","rule":"some-rule","code":"s","line":"6856038a","count":2},
    {"file":"p/p.go","in":"T.m","rule":"some-rule","code":"s","line":"85932ea3","count":1},
    {"file":"p/p.go","in":"v","rule":"some-rule","code":"a + b","line":"ef6dc13c","count":1}
  ]
}
`

func baselineFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "baseline.json")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestWriteBaseline(t *testing.T) {
	path := baselineFile(t, strings.ReplaceAll(formatOne, "p.go", "deleted.go"))
	list, sources := findings(filepath.Join(filepath.Dir(path), "p", "p.go"), recordedSource)
	if err := WriteBaseline(path, &driver.Result{Diagnostics: list}, sources); err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != formatOne {
		t.Errorf("got %v:\n%s", err, got)
	}
}

func TestNewFindings(t *testing.T) {
	path := baselineFile(t, formatOne)
	baseline, err := ReadBaseline(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		name, old, new string
		lines          []int
	}{
		{"unchanged", "", "", nil},
		{"moved", "package p\n", "package p\n\n// More.\n", nil},
		{"saved with CRLF", "\n", "\r\n", nil},
		{"reformatted", "get(«a + b»)", "get(1, «a+b»)", nil},
		{"line edited", `"y"`, `"z"`, nil},
		{"underlined differently", `get("y", «s»)`, `«get("y", s)»`, nil},
		{"one more of the same", `get("y"`, "get(\"x\", «s»)\n\tget(\"y\"", []int{8}},
		{"a new one above", "m() {\n", "m() {\n\tget(\"w\", «s»)\n", []int{6}},
		{"another operand", "a + b", "c", []int{3}},
		{"another function", "m()", "n()", []int{6, 7, 8}},
	} {
		list, sources := findings(filepath.Join(filepath.Dir(path), "p", "p.go"), strings.ReplaceAll(recordedSource, test.old, test.new))
		for i := range list {
			list[i].Message = "reworded"
		}
		var lines []int
		for _, d := range baseline.NewFindings(list, sources) {
			lines = append(lines, d.Pos.Line)
		}
		if !slices.Equal(lines, test.lines) {
			t.Errorf("%s: new findings on lines %v, want %v", test.name, lines, test.lines)
		}
	}
}

func TestBadBaselines(t *testing.T) {
	for text, want := range map[string]string{
		`{"urllint-baseline": 2, "findings": {}}`: "upgrade urllint",
		`{"findings": []}`:                        "not a urllint baseline",
		"{\n<<<<<<< HEAD\n":                       "line 2",
		`{"urllint-baseline": 1, "findings": [{"file": "a.go", "rule": "r"}]}`: "entry 1",
	} {
		if _, err := ReadBaseline(baselineFile(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
