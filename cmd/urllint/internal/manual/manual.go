// Package manual lays out the rules' pages for the terminal, for SARIF and for docs/rules.md.
package manual

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urllint/urllint/analyzer"
)

// Rules returns the rules in alphabetical order.
func Rules() []analyzer.Rule {
	rules := analyzer.Rules()
	slices.SortFunc(rules, func(a, b analyzer.Rule) int { return strings.Compare(a.Name, b.Name) })
	return rules
}

// List returns one line for each rule.
func List() string {
	rules, width := Rules(), 0
	for _, r := range rules {
		width = max(width, len(r.Name))
	}
	var b strings.Builder
	for _, r := range rules {
		fmt.Fprintf(&b, "%-*s  %s%s\n", width, r.Name, r.Summary, tier(r))
	}
	return b.String()
}

func tier(r analyzer.Rule) string {
	if r.StrictOnly {
		return " (strict only)"
	}
	return ""
}

// Explain returns a rule's page for reading in a terminal.
func Explain(r analyzer.Rule) string {
	indent := func(code string) string {
		return "    " + strings.NewReplacer("\n\n", "\n\n    ", "\n", "\n    ", "\t", "    ").Replace(code)
	}
	return fmt.Sprintf("%s: %s%s\n\n%s", r.Name, r.Summary, tier(r), body(r, indent))
}

// Markdown returns a rule's page without its heading.
func Markdown(r analyzer.Rule) string {
	fence := func(code string) string { return "```go\n" + code + "\n```" }
	return fmt.Sprintf("Reports when %s%s.\n\n%s", r.Summary, tier(r), body(r, fence))
}

func body(r analyzer.Rule, code func(string) string) string {
	parts := []string{
		strings.TrimSpace(r.Why),
		"Wrong:", code(strings.TrimSpace(r.Bad)),
		"Right:", code(strings.TrimSpace(r.Good)),
	}
	if r.Fix != "" {
		parts = append(parts, "Fix: "+strings.TrimSpace(r.Fix))
	}
	return strings.Join(parts, "\n\n") + "\n"
}

const preface = `<!-- Generated from analyzer/internal/rule by "go test ./cmd/urllint/internal/manual -update". Do not edit. -->

# Rules

One mistake gives one finding, at the place where it is made. ` + "`urllint explain RULE`" + ` prints a rule's section.
[Configuration](configuration.md) tells how to switch a rule off or silence one finding.

| Rule | Reports | Has a fix |
| --- | --- | --- |
`

// Document returns the text of docs/rules.md.
func Document() string {
	var table, pages strings.Builder
	for _, r := range Rules() {
		fix := "no"
		if r.Fix != "" {
			fix = "yes"
		}
		fmt.Fprintf(&table, "| [`%s`](#%[1]s) | %s%s | %s |\n", r.Name, strings.ReplaceAll(r.Summary, "|", `\|`), tier(r), fix)
		fmt.Fprintf(&pages, "\n## %s\n\n%s", r.Name, Markdown(r))
	}
	return preface + table.String() + pages.String()
}
