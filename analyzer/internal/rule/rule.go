// Package rule holds urllint's rules, one per file.
package rule

import (
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/urllint/urllint/analyzer/internal/eval"
)

// A Rule is one kind of mistake, with its page of the manual.
type Rule struct {
	Name       string
	Summary    string // one line, lower case, no full stop
	Why        string // Markdown
	Bad, Good  string // Go declarations, without package clause and imports
	Fix        string // Markdown: what the fix does and when it is safe; empty if there is none
	StrictOnly bool
}

// All lists the rules, highest priority first.
var All []*Rule

// A Finding is one mistake.
type Finding struct {
	Rule     *Rule
	Pos, End token.Pos
	Message  string // one line, without the rule's name
	Strict   bool   // it rests on "this string could hold anything"
	Related  []analysis.RelatedInformation
	Fix      *Fix
}

// A Fix is a self-contained edit. Any subset of one Check's fixes can be applied together.
type Fix struct {
	Title string
	Safe  bool
	Edits []analysis.TextEdit
}

// Options choose among findings and fixes.
type Options struct {
	UnsafeFixes bool
	// Keep sees every finding of every rule and tier once, before fixes are attached.
	Keep func(*Finding) bool
}

// Check returns the package's findings in source order.
func Check(pass *analysis.Pass, pkg *eval.Package, opts Options) []Finding {
	return nil
}

// Describe returns Markdown that explains the URL expression at pos, and its extent.
func Describe(pkg *eval.Package, pos token.Pos) (markdown string, start, end token.Pos) {
	return "", token.NoPos, token.NoPos
}
