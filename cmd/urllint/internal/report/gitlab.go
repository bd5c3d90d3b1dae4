package report

import (
	"bufio"

	"github.com/urllint/urllint/internal/source"
)

// GitLab prints a Code Quality report.
func GitLab(w *bufio.Writer, r *Report) error {
	issues, fingerprints := []object{}, r.fingerprints()
	for i, d := range r.Findings {
		issues = append(issues, object{
			"check_name":  d.Category,
			"description": Printable(d.Message),
			"fingerprint": source.Digest(fingerprints[i]),
			"severity":    "major",
			"location":    object{"path": slashPath(r.Dir, d.Pos.File), "lines": object{"begin": d.Pos.Line}},
		})
	}
	return newEncoder(w, "  ").Encode(issues)
}
