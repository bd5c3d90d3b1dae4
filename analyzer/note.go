package analyzer

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/urllint/urllint/analyzer/internal/rule"
)

// A NoteKind says what one entry of a diagnostic's related information is for.
// That entry has no field for it, so the kind is the start of its message.
type NoteKind string

// The kinds of note.
const (
	// Remark is another place that explains the finding.
	Remark NoteKind = ""
	// Step is one step of the value's way. The steps are in order, from source to sink.
	Step NoteKind = "trace: "
	// Reason says why the finding is believed.
	Reason NoteKind = "because: "
	// FixCaveat says why the fix is unsafe, or why there is none.
	FixCaveat NoteKind = "not fixed by -fix: "
	// StrictOnly marks a finding that the default settings do not report.
	StrictOnly NoteKind = "only with -strict: "
)

// ParseNote splits the message of a diagnostic's related information into its kind and its text.
func ParseNote(message string) (NoteKind, string) {
	for _, kind := range []NoteKind{Step, Reason, FixCaveat, StrictOnly} {
		if text, ok := strings.CutPrefix(message, string(kind)); ok {
			return kind, text
		}
	}
	return Remark, message
}

// notes returns all that explains a finding as related information.
func (c *Config) notes(f *rule.Finding) []analysis.RelatedInformation {
	all := slices.Clone(f.Related)
	for _, step := range f.Trace {
		step.Message = string(Step) + step.Message
		all = append(all, step)
	}
	add := func(kind NoteKind, text string) {
		if text != "" {
			all = append(all, analysis.RelatedInformation{Pos: f.Pos, End: f.End, Message: string(kind) + text})
		}
	}
	add(Reason, f.Reason)
	add(FixCaveat, f.FixCaveat)
	lenient := *c
	if lenient.Strict = false; !lenient.reports(f) {
		add(StrictOnly, "the evidence is weak")
	}
	return all
}
