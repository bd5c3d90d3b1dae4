package report

import (
	"bufio"
	"encoding/json"
	"io"

	"github.com/urllint/urllint/analyzer"
	"github.com/urllint/urllint/cmd/urllint/internal/driver"
)

type jsonSpan struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
}

type jsonNote struct {
	jsonSpan
	Message string `json:"message"`
}

type jsonFinding struct {
	Rule string `json:"rule"`
	jsonNote
	Related   []jsonNote `json:"related,omitempty"`
	Trace     []jsonNote `json:"trace,omitempty"`
	Reason    string     `json:"reason,omitempty"`
	Fix       *jsonFix   `json:"fix,omitempty"`
	FixCaveat string     `json:"fixCaveat,omitempty"`
}

type jsonFix struct {
	Title string     `json:"title"`
	Safe  bool       `json:"safe"`
	Edits []jsonEdit `json:"edits"`
}

type jsonEdit struct {
	File  string `json:"file"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

// JSON prints one object that holds the findings and the errors.
func JSON(w *bufio.Writer, r *Report) error {
	span := func(pos, end driver.Position) jsonSpan {
		return jsonSpan{slashPath(r.Dir, pos.File), pos.Line, pos.Column, end.Line, end.Column}
	}
	places := func(notes []driver.Related) (list []jsonNote) {
		for _, note := range notes {
			list = append(list, jsonNote{span(note.Pos, note.End), Printable(note.Message)})
		}
		return list
	}
	findings := []jsonFinding{}
	for _, d := range r.Findings {
		notes := NotesOf(d)
		f := jsonFinding{
			Rule: d.Category, jsonNote: jsonNote{span(d.Pos, d.End), message(d)},
			Related: places(notes.Related), Trace: places(notes.Trace),
			Reason: Printable(notes.Reason), FixCaveat: Printable(notes.FixCaveat),
		}
		for _, fix := range d.Fixes {
			f.Fix = &jsonFix{Title: Printable(fix.Message), Safe: !analyzer.IsUnsafeFix(fix.Message)}
			for _, e := range fix.Edits {
				f.Fix.Edits = append(f.Fix.Edits, jsonEdit{slashPath(r.Dir, e.File), e.Start, e.End, string(e.NewText)})
			}
		}
		findings = append(findings, f)
	}
	return newEncoder(w, "  ").Encode(struct {
		Findings []jsonFinding `json:"findings"`
		Errors   []string      `json:"errors"`
		Warnings []string      `json:"warnings,omitempty"`
	}{findings, append([]string{}, r.Errors...), r.Warnings})
}

// newEncoder leaves & alone, which is in most of what urllint says.
func newEncoder(w io.Writer, indent string) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	return encoder
}
