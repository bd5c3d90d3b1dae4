package rewrite

import "github.com/urllint/urllint/cmd/urllint/internal/driver"

// Edits returns the ordered edits that the diagnostics' first fixes make to one file,
// with the line ends of its source, for an editor to apply.
func Edits(file string, source []byte, diagnostics []driver.Diagnostic) []driver.Edit {
	edits, style := merge(diagnostics)[file], styleOf(source)
	for i, e := range edits {
		edits[i].NewText = style.lineEnds(e.NewText)
	}
	return edits
}
