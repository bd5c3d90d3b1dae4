package report

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/urllint/urllint/analyzer"
	"github.com/urllint/urllint/cmd/urllint/internal/driver"
	"github.com/urllint/urllint/internal/source"
)

// findings makes a diagnostic of each «operand» in marked, and returns the text without the marks.
func findings(file, marked string) ([]driver.Diagnostic, *source.Files) {
	sources := source.NewFiles(map[string][]byte{file: []byte(strings.NewReplacer("«", "", "»", "").Replace(marked))})
	var list []driver.Diagnostic
	offset := 0
	for i, part := range strings.Split(marked, "«") {
		operand, rest, _ := strings.Cut(part, "»")
		if i > 0 {
			list = append(list, driver.Diagnostic{
				Pos: position(sources, file, offset), End: position(sources, file, offset+len(operand)),
				Category: "some-rule", Message: "some-rule: 100% wrong",
			})
		}
		offset += len(operand) + len(rest)
	}
	return list, sources
}

func sample(t *testing.T, name string) *Report {
	dir := t.TempDir()
	file := filepath.Join(dir, name)
	list, sources := findings(file, "package p\r\n\r\nfunc f(s string) {\r\n\tget(\"😀é/\" + «s»)\r\n}\r\n")
	d := &list[0]
	d.Related = []driver.Related{{Pos: position(sources, file, 20), End: position(sources, file, 21), Message: "it comes from here"}}
	d.Fixes = []driver.Fix{{Message: "Escape it (unsafe)", Edits: []driver.Edit{
		{File: file, Start: d.Pos.Offset, End: d.Pos.Offset, NewText: []byte("esc(")},
		{File: file, Start: d.End.Offset, End: d.End.Offset, NewText: []byte(")")},
	}}}
	return &Report{Findings: list, Dir: dir, Sources: sources}
}

func printed(t *testing.T, r *Report, format Format) string {
	t.Helper()
	var b strings.Builder
	if err := r.Print(&b, format); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestLineFormats(t *testing.T) {
	for _, test := range []struct {
		format Format
		want   string
	}{
		{Text, "a,b.go:4:18: some-rule: 100% wrong\n"},
		{GitHub, "::error file=a%2Cb.go,line=4,col=15,endColumn=16,title=urllint::a,b.go:4:18: some-rule: 100%25 wrong\n"},
		{Terminal(false), `a,b.go:4:18: some-rule: 100% wrong
  4 | get("😀é/" + s)
    |              ^
    note: a,b.go:3:8: it comes from here
    fix: Escape it (unsafe)
    + get("😀é/" + esc(s))

1 finding; -fix -unsafe-fixes mends 1. For the reasons, run: urllint explain some-rule
`},
	} {
		if got := printed(t, sample(t, "a,b.go"), test.format); got != test.want {
			t.Errorf("got:\n%s\nwant:\n%s", got, test.want)
		}
	}
	if got := printed(t, sample(t, "a.go"), Terminal(true)); !strings.Contains(got, "\x1b[1;31m^\x1b[0m") {
		t.Errorf("no colour in %q", got)
	}
}

func compact(t *testing.T, text string) string {
	t.Helper()
	data, err := json.Marshal(json.RawMessage(text))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestJSON(t *testing.T) {
	const want = `{"findings": [{
		"rule": "some-rule", "file": "a.go", "line": 4, "column": 18, "endLine": 4, "endColumn": 19, "message": "100% wrong",
		"related": [{"file": "a.go", "line": 3, "column": 8, "endLine": 3, "endColumn": 9, "message": "it comes from here"}],
		"fix": {"title": "Escape it (unsafe)", "safe": false, "edits": [
			{"file": "a.go", "start": 50, "end": 50, "text": "esc("}, {"file": "a.go", "start": 51, "end": 51, "text": ")"}]}
	}], "errors": []}`
	if got := printed(t, sample(t, "a.go"), JSON); compact(t, got) != compact(t, want) {
		t.Errorf("got:\n%s", got)
	}
	if got := compact(t, printed(t, new(Report), JSON)); got != `{"findings":[],"errors":[]}` {
		t.Errorf("a clean run gives %s", got)
	}
}

func TestSARIF(t *testing.T) {
	r := sample(t, "a b#.go")
	r.Findings[0].Message = "some-rule: list[0](x) and {0}"
	got := compact(t, printed(t, r, SARIF))
	for _, want := range []string{
		`"uri":"a%20b%23.go"`,
		`"region":{"endColumn":16,"endLine":4,"startColumn":15,"startLine":4}`,
		`{"deletedRegion":{"endColumn":15,"endLine":4,"startColumn":15,"startLine":4},"insertedContent":{"text":"esc("}}`,
		`"text":"list\\[0\\](x) and {{0}}. See: [it comes from here](1)"`,
		`"fullDescription":{"text":"Reports `,
		`"primaryLocationLineHash":"` + lineHashes(r.Sources.Get(r.Findings[0].Pos.File).Text)[3] + `"`,
		`"text":"it comes from here"`,
		`"urllint/v1":"` + source.Digest("a b#.go", "f", "some-rule", "s") + `:1"`,
		`"markdown":"Reports `,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
}

func TestSourceTextStaysText(t *testing.T) {
	const odd = "\x1b[2J\r\n::error::x ##[error]y \x7f\u009b\u202e\xff"
	dir := t.TempDir()
	list, sources := findings(filepath.Join(dir, "a\x1b.go"), "package p\n\nvar s = `\x1b` + «`\x07`» // \x08\n")
	list[0].Message += odd
	for _, kind := range []analyzer.NoteKind{analyzer.Remark, analyzer.Step, analyzer.Reason, analyzer.FixCaveat} {
		list[0].Related = append(list[0].Related, driver.Related{Pos: list[0].End, End: list[0].End, Message: string(kind) + odd})
	}
	list[0].Fixes = []driver.Fix{{Message: odd}}
	for name, format := range map[string]Format{
		"text": Text, "terminal": Terminal(false), "json": JSON, "sarif": SARIF, "github": GitHub,
		"gitlab": GitLab, "checkstyle": Checkstyle, "rdjson": RDJSON,
	} {
		got := printed(t, &Report{Findings: list, Dir: dir, Sources: sources}, format)
		raw := func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) || r == unicode.ReplacementChar }
		if strings.ContainsFunc(got, raw) || strings.Contains(got, "\n::") || strings.Contains(got, "##[") {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestPositionsOutsideTheFile(t *testing.T) {
	pos := driver.Position{File: filepath.Join(t.TempDir(), "grammar.y"), Line: 90} // as a //line comment gives
	r := &Report{Findings: []driver.Diagnostic{{Pos: pos, End: pos, Message: "wrong"}}, Sources: source.NewFiles(nil)}
	for _, format := range []Format{Text, Terminal(true), JSON, SARIF, GitHub, GitLab, Checkstyle, RDJSON} {
		if got := printed(t, r, format); !strings.Contains(got, "grammar.y") {
			t.Errorf("the finding is missing from %q", got)
		}
	}
}
