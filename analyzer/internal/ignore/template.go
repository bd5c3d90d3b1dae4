package ignore

import (
	"go/ast"
	"go/token"
	"math"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/tmpl"
)

// ForTemplate returns a File without directives for a file that is not Go.
func ForTemplate(lines *token.File) *File { return &File{lines: lines} }

// Add reads the directives in the comments of a template that is written in the file.
// One covers its own line, and the next too if it stands alone.
func (f *File) Add(comments []tmpl.Comment) {
	for _, comment := range comments {
		d := parseDirective(&ast.Comment{Slash: comment.Pos, Text: "//" + strings.ReplaceAll(comment.Text, "\n", " ") + "  "})
		if d == nil || d.verb == verbNolint {
			continue
		}
		d.first, d.last = f.line(comment.Pos), f.line(comment.End)
		if d.verb == verbFileIgnore {
			d.first, d.last = 1, math.MaxInt
		} else if comment.IsAlone {
			d.last++
		}
		f.directives = append(f.directives, d)
	}
}
