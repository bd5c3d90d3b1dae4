package analyzer

import (
	"golang.org/x/tools/go/analysis"

	"github.com/urllint/urllint/analyzer/internal/rule"
)

// strictNote marks a finding that c would not report without Strict.
func (c *Config) strictNote(f *rule.Finding) []analysis.RelatedInformation {
	lenient := *c
	if lenient.Strict = false; lenient.reports(f) {
		return nil
	}
	return []analysis.RelatedInformation{{Pos: f.Pos, End: f.End, Message: string(StrictOnly) + "the evidence is weak"}}
}
