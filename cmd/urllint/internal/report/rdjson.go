package report

import (
	"bufio"

	"github.com/urllint/urllint/cmd/urllint/internal/driver"
)

// RDJSON prints reviewdog's diagnostic format.
func RDJSON(w *bufio.Writer, r *Report) error {
	span := func(pos, end driver.Position) object {
		return object{"start": object{"line": pos.Line, "column": pos.Column}, "end": object{"line": end.Line, "column": end.Column}}
	}
	location := func(pos, end driver.Position) object {
		return object{"path": slashPath(r.Dir, pos.File), "range": span(pos, end)}
	}
	diagnostics := []object{}
	for _, d := range r.Findings {
		related, suggestions := []object{}, []object{}
		for _, note := range inRepository(NotesOf(d).Related) {
			related = append(related, object{"message": Printable(note.Message), "location": location(note.Pos, note.End)})
		}
		for _, fix := range d.Fixes {
			// Each suggestion is accepted by itself, so a fix that also edits another line cannot be one.
			src := r.Sources.Get(d.Pos.File)
			if line, whole := fixedLine(src, d.Pos, fix); whole {
				start, end := src.Line(d.Pos.Line)
				suggestions = append(suggestions, object{"range": span(position(r.Sources, d.Pos.File, start), position(r.Sources, d.Pos.File, end)), "text": line})
			}
		}
		diagnostics = append(diagnostics, object{
			"message": message(d), "code": object{"value": d.Category}, "severity": "ERROR",
			"location": location(d.Pos, d.End), "related_locations": related, "suggestions": suggestions,
		})
	}
	return newEncoder(w, "  ").Encode(object{"source": object{"name": "urllint"}, "diagnostics": diagnostics})
}
