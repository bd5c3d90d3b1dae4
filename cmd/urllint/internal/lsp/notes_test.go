package lsp

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/urllint/urllint/analyzer"
	"github.com/urllint/urllint/cmd/urllint/internal/driver"
)

func TestNotes(t *testing.T) {
	doc := newDocument(uriOf(filepath.Join(t.TempDir(), "a.go")), 1, []byte("a\nb\nc\n"))
	f := driver.Diagnostic{Category: "some-rule"}
	for i, text := range []analyzer.NoteKind{
		analyzer.Step + "source", analyzer.Step + "sink", "remark",
		analyzer.Reason + `*p[i](x) is a <b>\`, analyzer.FixCaveat + "it is signed", analyzer.StrictOnly + "weak",
	} {
		at := driver.Position{File: doc.path, Offset: 2 * i}
		f.Related = append(f.Related, driver.Related{Pos: at, End: at, Message: string(text)})
	}
	snap := &snapshot{documents: map[string]*document{doc.path: doc}}
	related := snap.diagnostics(doc, []driver.Diagnostic{f})[0].RelatedInformation
	if len(related) != 3 {
		t.Fatalf("got %+v", related)
	}
	for line, want := range []string{"source", "sink", "remark"} {
		if got := related[line]; got.Message != want || got.Location.Range.Start.Line != line {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
	if got := explanation(f); got != `**some-rule** is reported because \*p\[i\](x) is a \<b\>\\`+"\n\nNo safe fix: it is signed" {
		t.Errorf("got %s", got)
	}
}

func TestHoverOnAFindingGivesItsReason(t *testing.T) {
	e := newEditor(t, module)
	e.openAs("app.go", `package app

import "net/http"

func Search(r *http.Request) string {
	term := r.FormValue("q")
	return "https://example.com/search?q=" + term
}
`)
	found := e.await("app.go", "unescaped-query")[0]
	if steps := found.RelatedInformation; len(steps) == 0 || steps[0].Location.Range != e.find("app.go", `r.FormValue("q")`) {
		t.Errorf("the trace does not start at the source: %+v", steps)
	}
	var got struct{ Contents struct{ Value string } }
	e.call("textDocument/hover", object{"textDocument": e.item("app.go"), "position": found.Range.Start}, &got)
	if text := got.Contents.Value; !strings.HasPrefix(text, "**unescaped-query** is reported because ") || !strings.Contains(text, "No safe fix: ") {
		t.Errorf("got %s", text)
	}
}
