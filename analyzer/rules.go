package analyzer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/rule"
)

// A Rule is the manual's page for one kind of mistake.
type Rule struct {
	Name       string
	Summary    string // one line, lower case, no full stop
	Why        string // Markdown
	Bad, Good  string // Go declarations, without package clause and imports
	Fix        string // Markdown: what the fix does and when it is safe; empty if there is none
	StrictOnly bool   // off unless Config.Strict is set or Config.Enable names it
}

// Rules returns every rule, in the order in which they claim a mistake.
func Rules() []Rule {
	var rules []Rule
	for _, r := range append(slices.Clip(rule.All), rule.UnusedIgnore) {
		rules = append(rules, Rule{
			Name: r.Name, Summary: r.Summary, Why: r.Why, Bad: r.Bad, Good: r.Good, Fix: r.Fix, StrictOnly: r.StrictOnly,
		})
	}
	return rules
}

// LookupRule returns the rule with the given name, or an error that lists the names.
func LookupRule(name string) (Rule, error) {
	for _, r := range Rules() {
		if r.Name == name {
			return r, nil
		}
	}
	return Rule{}, fmt.Errorf("unknown rule %q; the rules are %s", name, strings.Join(ruleNames(), ", "))
}

func checkRule(name string) error {
	_, err := LookupRule(name)
	return err
}

func ruleNames() []string {
	var names []string
	for _, r := range Rules() {
		names = append(names, r.Name)
	}
	slices.Sort(names)
	return names
}
