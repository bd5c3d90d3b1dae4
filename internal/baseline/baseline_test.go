package baseline

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/urllint/urllint/internal/source"
)

const recorded = `package p

var v = get(«a + b»)

func (t *T[K]) m(s string) {
	get("x", «s»)
	get("x", «s»)
	get("y", «s»)
}

func f(u *URL, id, kind string) {
	u.Path = «id»
	send(fmt.Sprintf("/things/%s/%s",
		«kind»,
		«id»,
	))
}
`

// A tree holds files in which each «operand» is a finding.
type tree map[string]string

func (files tree) findings(dir string) (list []Finding, _ *source.Files) {
	overlay := map[string][]byte{}
	sources := source.NewFiles(overlay)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path, offset := filepath.Join(dir, name), 0
		overlay[path] = []byte(strings.NewReplacer("«", "", "»", "").Replace(files[name]))
		for i, part := range strings.Split(files[name], "«") {
			operand, rest, _ := strings.Cut(part, "»")
			if i > 0 {
				f := Finding{File: path, Rule: "some-rule"}
				f.Line, f.Column = sources.Get(path).Position(offset)
				f.EndLine, f.EndColumn = sources.Get(path).Position(offset + len(operand))
				list = append(list, f)
			}
			offset += len(operand) + len(rest)
		}
	}
	return list, sources
}

func (files tree) coverage(dir string) Coverage {
	c := Coverage{Files: map[string][]string{}, Trees: []string{dir}, Reports: func(string, string, bool) bool { return true }}
	for name := range files {
		c.Files[filepath.Join(dir, name)] = nil
	}
	return c
}

func parsed(t *testing.T, dir string, text []byte) *Baseline {
	t.Helper()
	b, err := parse(filepath.Join(dir, "baseline.json"), string(text))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func written(t *testing.T, dir string, files tree) *Baseline {
	return parsed(t, dir, Of(dir, nil, nil).Match(files.findings(dir)).Extended(Coverage{}))
}

func fresh(b *Baseline, files tree) string {
	var places []string
	findings, sources := files.findings(b.dir)
	match := b.Match(findings, sources)
	for i, f := range findings {
		if !match.Known(i) {
			places = append(places, fmt.Sprintf("%s:%d", b.name(f.File), f.Line))
		}
	}
	return strings.Join(places, " ")
}

func edited(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(recorded) }

func TestEdits(t *testing.T) {
	b := written(t, t.TempDir(), tree{"p/p.go": recorded})
	for _, test := range []struct{ name, old, new, want string }{
		{"unchanged", "", "", ""},
		{"moved down", "package p\n", "package p\n\n// More.\n", ""},
		{"saved with CRLF", "\n", "\r\n", ""},
		{"reformatted", "get(«a + b»)", "get(1, «a+b»)", ""},
		{"line edited", `"y"`, `"z"`, ""},
		{"underlined differently", `get("y", «s»)`, `«get("y", s)»`, ""},
		{"one more of the same", `get("y"`, "get(\"x\", «s»)\n\tget(\"y\"", "p/p.go:8"},
		{"a new one above", "m(s string) {\n", "m(s string) {\n\tget(\"w\", «s»)\n", "p/p.go:6"},
		{"a new one on an equal line", "\tsend(", "\tsend(fmt.Sprintf(\"/new/%s\",\n«id»,\n))\nsend(", "p/p.go:14"},
		{"another operand", "a + b", "c", "p/p.go:3"},
		{"mended here and made in a new function", "get(\"y\", «s»)\n}", "}\nfunc g() {\nget(\"y\", «s»)\n}", "p/p.go:10"},
	} {
		if got := fresh(b, tree{"p/p.go": strings.ReplaceAll(recorded, test.old, test.new)}); got != test.want {
			t.Errorf("%s: new findings at %q, want %q", test.name, got, test.want)
		}
	}
}

func TestEveryMixOfMovesAndRenames(t *testing.T) {
	b := written(t, t.TempDir(), tree{"p/p.go": recorded})
	renames := [][]string{
		{" m(", " method(", "func f(", "func function(", "var v", "var value"},
		{"*T[", "*Type["},
		{"«s»", "«text»", "(s string", "(text string", "id", "key", "kind", "sort", "a + b", "c + d", "u.", "link.", "(u ", "(link "},
		{"get(", "fetch(", "send(", "c.do("},
	}
	for mix := range 1 << len(renames) {
		var pairs []string
		for i, rename := range renames {
			if mix>>i&1 != 0 {
				pairs = append(pairs, rename...)
			}
		}
		for _, name := range []string{"p/p.go", "p/q.go", "other/r.go"} {
			text := edited(pairs...)
			if got := fresh(b, tree{name: text}); got != "" {
				t.Errorf("%s %q: %s became new", name, pairs, got)
			}
			withNew := strings.Replace(text, "string) {\n", "string) {\n\tget(\"new\", «s»)\n", 1)
			if got := fresh(b, tree{name: withNew, "a.go": "package a\nfunc g() { u.Path = «id» }"}); got != "a.go:2 "+name+":6" {
				t.Errorf("%s %q: the new findings are at %q", name, pairs, got)
			}
		}
	}
}

func TestMovedRenamedAndEditedAtOnce(t *testing.T) {
	b := written(t, t.TempDir(), tree{"p/p.go": recorded})
	text := edited("func f(", "func g(", "\tu.Path", "\tlog(1)\n\tu.Path", "id", "key")
	// With nothing in common but the outline of u.Path = id, it may be another mistake.
	for name, want := range map[string]string{"p/p.go": "", "p/q.go": "", "other/p.go": "", "other/q.go": "other/q.go:13"} {
		if got := fresh(b, tree{name: text}); got != want {
			t.Errorf("%s: new findings at %q, want %q", name, got, want)
		}
	}
}

func TestACopyIsNew(t *testing.T) {
	b := written(t, t.TempDir(), tree{"p/p.go": recorded})
	if got := fresh(b, tree{"p/p.go": recorded, "a/a.go": recorded}); strings.Count(got, "a/a.go") != 7 || strings.Contains(got, "p/p.go") {
		t.Errorf("got %s", got)
	}
}

func TestStaleEntries(t *testing.T) {
	dir := t.TempDir()
	b := written(t, dir, tree{"p/p.go": recorded})
	mended := tree{"p/p.go": edited("«kind»", "escape(kind)")}
	for _, test := range []struct {
		name   string
		files  tree
		narrow func(*Coverage)
		want   int
	}{
		{"mended", mended, func(*Coverage) {}, 1},
		{"not analysed", mended, func(c *Coverage) { c.Files = nil }, 0},
		{"rule off", mended, func(c *Coverage) { c.Reports = func(string, string, bool) bool { return false } }, 0},
		{"deleted", nil, func(*Coverage) {}, 7},
		{"perhaps moved out of sight", nil, func(c *Coverage) { c.Trees = []string{filepath.Join(dir, "other")} }, 0},
		{"perhaps another build's", tree{"p/p.go": edited("«kind»", "kind", "«a + b»", "escape(a + b)")},
			func(c *Coverage) { c.Files[filepath.Join(dir, "p/p.go")] = []string{"linux"} }, 1},
	} {
		coverage := test.files.coverage(dir)
		test.narrow(&coverage)
		match := b.Match(test.files.findings(dir))
		if got, left := match.Stale(coverage), parsed(t, dir, match.Pruned(coverage)); got != test.want || len(left.entries) != 7-got {
			t.Errorf("%s: %d stale and %d left, want %d stale", test.name, got, len(left.entries), test.want)
		}
	}
}

func TestUpdatesTouchOnlyTheirOwnLines(t *testing.T) {
	dir := t.TempDir()
	b := written(t, dir, tree{"p/p.go": recorded})
	before := string(b.format(b.entries))
	files := tree{"p/p.go": edited("«kind»", "escape(kind)")}
	after := string(b.Match(files.findings(dir)).Extended(files.coverage(dir)))
	mended := b.entries[slices.IndexFunc(b.entries, func(e entry) bool { return e.Code == "kind" })]
	if after != strings.Replace(before, mended.format(), "", 1) {
		t.Errorf("before:\n%safter:\n%s", before, after)
	}
}

// Entries are compared by these hashes, so every release must compute them alike.
func TestFormatTwo(t *testing.T) {
	const want = `{
  "urllint-baseline": 2,
  "findings": [
    {"file":"p/p.go","in":"T.m","rule":"some-rule","code":"s","line":"6856038a","statement":"a758a636","body":"86bebfa8"},

    {"file":"p/p.go","in":"T.m","rule":"some-rule","code":"s","line":"6856038a","statement":"a758a636","body":"86bebfa8"},

    {"file":"p/p.go","in":"T.m","rule":"some-rule","code":"s","line":"85932ea3","statement":"ee9b97f3","body":"86bebfa8"},

    {"file":"p/p.go","in":"f","rule":"some-rule","code":"id","line":"c6841cd9","statement":"b6719522","body":"36b8ef1c"},

    {"file":"p/p.go","in":"f","rule":"some-rule","code":"id","line":"d9062f48","statement":"ab247537","body":"36b8ef1c"},

    {"file":"p/p.go","in":"f","rule":"some-rule","code":"kind","line":"41061ba7","statement":"dab0016c","body":"36b8ef1c"},

    {"file":"p/p.go","in":"v","rule":"some-rule","code":"a + b","line":"ef6dc13c","statement":"14105a69","body":"f50b9400"},

    {}
  ]
}
`
	b := written(t, t.TempDir(), tree{"p/p.go": recorded})
	if got := string(b.format(b.entries)); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestAFileOnAnotherDriveKeepsItsPath(t *testing.T) {
	dir := t.TempDir()
	// No relative path leads from a relative directory to an absolute file, either.
	findings, sources := tree{"p.go": recorded}.findings(dir)
	b := Of("elsewhere", findings, sources)
	if got := b.path(b.entries[0]); got != filepath.Join(dir, "p.go") {
		t.Errorf("got %s", got)
	}
}

func saved(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "baseline.json")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestBadBaselines(t *testing.T) {
	for text, want := range map[string]string{
		`{"urllint-baseline": 3, "findings": {}}`: "upgrade urllint",
		`{"findings": []}`:                        "not a urllint baseline",
		"{\n,\n":                                  "line 2",
		"{\r\n<<<<<<< HEAD\r\n":                   "baseline.json:2: the baseline has merge conflict markers",
		`{"urllint-baseline": 1, "findings": [{"file": "a.go", "rule": "r"}]}`:                     "entry 1",
		`{"urllint-baseline": 1, "findings": [{"file": "a.go", "rule": "r", "count": 999999999}]}`: "entry 1",
		`{"urllint-baseline": 2, "findings": [{}, {"file": "a.go"}]}`:                              "entry 2",
	} {
		if _, err := Read(saved(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
	if _, err := ReadToUpdate(saved(t, "package p\n<<<<<<< HEAD\n=======\n>>>>>>> other\n")); err == nil {
		t.Error("a conflict in some other file is taken for a baseline")
	}
}

func TestBothSidesOfAConflictAreRead(t *testing.T) {
	b, err := ReadToUpdate(saved(t, `{
  "urllint-baseline": 1,
  "findings": [
    {"file":"both.go","rule":"r","count":2},
<<<<<<< ours
    {"file":"ours.go","rule":"r","count":1},
    {"file":"each.go","rule":"r","count":1}
||||||| base
    {"file":"base.go","rule":"r","count":1}
=======
    {"file":"each.go","rule":"r","count":1},
    {"file":"theirs.go","rule":"r"},
>>>>>>> theirs
  ]
}
`))
	if err != nil {
		t.Fatal(err)
	}
	var files []string
	for _, e := range b.entries {
		files = append(files, e.File)
	}
	if got := strings.Join(files, " "); got != "both.go both.go each.go ours.go theirs.go" {
		t.Errorf("got %s", got)
	}
}
