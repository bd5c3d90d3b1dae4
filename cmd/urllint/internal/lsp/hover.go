package lsp

import (
	"context"
	"go/token"

	"github.com/urllint/urllint/analyzer"
	"github.com/urllint/urllint/cmd/urllint/internal/driver"
)

func hover(ctx context.Context, snap *snapshot, doc *document, params hoverParams) (answer any, _ error) {
	snap.lint(ctx, groupOf(doc.path), &driver.Inspection{File: doc.path, Visit: func(file *token.File, result any) {
		text, start, end := result.(*analyzer.Result).Describe(file.Pos(doc.offset(params.Position)))
		if text != "" {
			answer = object{
				"contents": object{"kind": "markdown", "value": text},
				"range":    doc.span(file.Offset(start), file.Offset(end)),
			}
		}
	}})
	return answer, nil
}
