package lsp

import (
	"path/filepath"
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
