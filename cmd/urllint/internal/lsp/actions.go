package lsp

import (
	"bytes"
	"context"
	"fmt"
	"go/scanner"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urllint/urllint/analyzer"
	"github.com/urllint/urllint/cmd/urllint/internal/driver"
	"github.com/urllint/urllint/cmd/urllint/internal/rewrite"
)

func codeActions(ctx context.Context, snap *snapshot, doc *document, params codeActionParams) (any, error) {
	wants := func(kind string) bool {
		only := params.Context.Only
		return len(only) == 0 || slices.ContainsFunc(only, func(parent string) bool { return strings.HasPrefix(kind+".", parent+".") })
	}
	actions := []codeAction{}
	add := func(action codeAction, findings ...driver.Diagnostic) {
		if wants(action.Kind) {
			action.Edit, action.Diagnostics = editFor(doc, findings), snap.diagnostics(doc, findings)
			actions = append(actions, action)
		}
	}

	var safe []driver.Diagnostic
	for _, f := range snap.findingsIn(ctx, doc) {
		fixable := len(f.Fixes) > 0 && !slices.ContainsFunc(f.Fixes[0].Edits, func(e driver.Edit) bool { return e.File != doc.path })
		// In code that does not type-check, nothing is proven.
		proven := fixable && !f.Partial && !analyzer.IsUnsafeFix(f.Fixes[0].Message)
		if proven {
			safe = append(safe, f)
		}
		// The cursor is seldom on the operand itself, so its line is enough.
		if at := doc.span(f.Pos.Offset, f.End.Offset); at.End.Line < params.Range.Start.Line || at.Start.Line > params.Range.End.Line {
			continue
		}
		if fixable {
			add(codeAction{Title: f.Fixes[0].Message, Kind: kindQuickFix, IsPreferred: proven}, f)
		}
		if f.Category != "unused-ignore" {
			f.Fixes = []driver.Fix{{Edits: []driver.Edit{ignoreComment(doc, f)}}}
			add(codeAction{Title: fmt.Sprintf("Ignore %s here, with a reason", f.Category), Kind: kindQuickFix}, f)
		}
	}
	if len(safe) > 0 {
		add(codeAction{Title: "Apply all safe urllint fixes in this file", Kind: kindFixAll}, safe...)
	}
	return actions, nil
}

func editFor(doc *document, findings []driver.Diagnostic) workspaceEdit {
	var edits []textEdit
	for _, e := range rewrite.Edits(doc.path, doc.text, findings) {
		edits = append(edits, textEdit{doc.span(e.Start, e.End), string(e.NewText)})
	}
	return workspaceEdit{map[string][]textEdit{doc.uri: edits}}
}

// ignoreComment puts a directive above the finding's line. If that line starts inside
// a raw string or a comment, it goes above the line where those start.
func ignoreComment(doc *document, f driver.Diagnostic) driver.Edit {
	if filepath.Ext(doc.path) != ".go" {
		// At the start of the same line, it adds nothing to the template's output.
		start := f.Pos.Offset - (f.Pos.Column - 1)
		return driver.Edit{File: doc.path, Start: start, End: start, NewText: fmt.Appendf(nil, "{{/* urllint:ignore %s TODO: say why this is right */}}", f.Category)}
	}
	var tokens scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(doc.text))
	tokens.Init(file, doc.text, nil, scanner.ScanComments)
	start, lastLine := 0, 0
	for {
		pos, kind, text := tokens.Scan()
		if kind == token.EOF || file.Offset(pos) > f.Pos.Offset {
			break
		}
		at := file.PositionFor(pos, false)
		if at.Line > lastLine {
			start = at.Offset - (at.Column - 1)
		}
		if lastLine = at.Line; kind == token.STRING || kind == token.COMMENT {
			lastLine += strings.Count(text, "\n")
		}
	}
	line := doc.text[start:]
	indent := line[:len(line)-len(bytes.TrimLeft(line, " \t"))]
	comment := fmt.Appendf(nil, "%s//urllint:ignore %s TODO: say why this is right\n", indent, f.Category)
	return driver.Edit{File: doc.path, Start: start, End: start, NewText: comment}
}
