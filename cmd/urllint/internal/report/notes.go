package report

import (
	"slices"
	"strings"

	"github.com/urllint/urllint/analyzer"
	"github.com/urllint/urllint/cmd/urllint/internal/driver"
)

// Notes is a finding's related information, sorted by kind and without the kinds' prefixes.
type Notes struct {
	Trace   []driver.Related // from source to sink
	Remarks []driver.Related
	// Related is for readers that know nothing of traces: the remarks, and the ends
	// of the trace that lie outside the finding.
	Related    []driver.Related
	Reason     string
	FixCaveat  string
	StrictOnly bool
}

// NotesOf sorts a finding's related information.
func NotesOf(d driver.Diagnostic) Notes {
	var n Notes
	var reasons, caveats []string
	for _, related := range d.Related {
		var kind analyzer.NoteKind
		switch kind, related.Message = analyzer.ParseNote(related.Message); kind {
		case analyzer.Step:
			n.Trace = append(n.Trace, related)
		case analyzer.Remark:
			n.Remarks = append(n.Remarks, related)
		case analyzer.Reason:
			reasons = append(reasons, related.Message)
		case analyzer.FixCaveat:
			caveats = append(caveats, related.Message)
		case analyzer.StrictOnly:
			n.StrictOnly = true
		}
	}
	n.Reason, n.FixCaveat = strings.Join(reasons, "; "), strings.Join(caveats, "; ")

	n.Related = slices.Clone(n.Remarks)
	if len(n.Trace) > 0 && !overlaps(d, n.Trace[0]) {
		n.Related = slices.Insert(n.Related, 0, n.Trace[0])
	}
	if last := len(n.Trace) - 1; last > 0 && !overlaps(d, n.Trace[last]) {
		n.Related = append(n.Related, n.Trace[last])
	}
	return n
}

func overlaps(d driver.Diagnostic, place driver.Related) bool {
	return place.Pos.File == d.Pos.File &&
		(place.Pos.Offset == d.Pos.Offset || place.Pos.Offset < d.End.Offset && d.Pos.Offset < place.End.Offset)
}
