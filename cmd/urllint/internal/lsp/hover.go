package lsp

import (
	"context"
	"go/token"
	"regexp"
	"strings"

	"github.com/urllint/urllint/analyzer"
	"github.com/urllint/urllint/cmd/urllint/internal/driver"
	"github.com/urllint/urllint/cmd/urllint/internal/report"
)

// hover explains the findings under the cursor, and then the URL expression there.
func hover(ctx context.Context, snap *snapshot, doc *document, params hoverParams) (any, error) {
	offset := doc.offset(params.Position)
	var description string
	var extent span
	snap.lint(ctx, groupOf(doc.path), &driver.Inspection{File: doc.path, Visit: func(file *token.File, result any) {
		var start, end token.Pos
		if description, start, end = result.(*analyzer.Result).Describe(file.Pos(offset)); description != "" {
			extent = doc.span(file.Offset(start), file.Offset(end))
		}
	}})
	var sections []string
	for _, f := range snap.findingsIn(ctx, doc) {
		if text := explanation(f); text != "" && f.Pos.Offset <= offset && offset < f.End.Offset {
			sections, extent = append(sections, text), doc.span(f.Pos.Offset, f.End.Offset)
		}
	}
	if description != "" {
		sections = append(sections, description)
	}
	if len(sections) == 0 {
		return nil, nil
	}
	return object{"contents": object{"kind": "markdown", "value": strings.Join(sections, "\n\n---\n\n")}, "range": extent}, nil
}

// explanation returns Markdown for what a finding's diagnostic has no place for.
func explanation(f driver.Diagnostic) string {
	var paragraphs []string
	notes := report.NotesOf(f)
	if notes.Reason != "" {
		paragraphs = append(paragraphs, "**"+f.Category+"** is reported because "+asMarkdown(notes.Reason))
	}
	if notes.FixCaveat != "" {
		paragraphs = append(paragraphs, "No safe fix: "+asMarkdown(notes.FixCaveat))
	}
	return strings.Join(paragraphs, "\n\n")
}

var markup = regexp.MustCompile("[\\\\`*_<>\\[\\]&~|$]")

func asMarkdown(text string) string { return markup.ReplaceAllString(report.Printable(text), `\$0`) }
