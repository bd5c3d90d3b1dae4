package report

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/urllint/urllint/cmd/urllint/internal/driver"
)

// A site identifies a finding without line numbers or wording. Baselines store
// it and SARIF fingerprints hash it, so how it is computed must never change.
type site struct {
	File string `json:"file"`
	In   string `json:"in"` // the enclosing top-level declaration
	Rule string `json:"rule"`
	Code string `json:"code"` // the operand's text
	Line string `json:"line"` // a hash of the text of the operand's line
}

func (s *Sources) site(dir string, d driver.Diagnostic) site {
	src := s.file(d.Pos.File)
	start := src.offset(d.Pos)
	lineStart, lineEnd := src.line(d.Pos.Line)
	return site{
		File: slashPath(dir, d.Pos.File),
		In:   src.declarationAt(start),
		Rule: d.Category,
		Code: strings.Join(strings.Fields(string(src.text[start:max(start, src.offset(d.End))])), " "),
		Line: digest(withoutSpace(string(src.text[lineStart:lineEnd])))[:8],
	}
}

// withoutSpace makes text indifferent to gofmt, which writes a + b or a+b by context.
func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:16])
}
