package ignore

import (
	"go/ast"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const (
	verbIgnore     = "urllint:ignore"
	verbFileIgnore = "urllint:file-ignore"
	verbNolint     = "nolint"
)

type directive struct {
	comment     *ast.Comment
	verb        string
	rules       []string
	hasReason   bool
	first, last int // the lines covered
	used        map[string]bool
}

var (
	// //urllint:ignore a,b reason
	ownSyntax = regexp.MustCompile(`^//\s*(urllint:[\w-]+)\s*([\w-]+(?:\s*,\s*[\w-]+)*)?(.*)`)
	// //nolint, or //nolint:a,b // reason
	nolintSyntax = regexp.MustCompile(`^//\s*nolint(?:\s|$|:([^/]*))`)
)

// parseDirective returns nil for a comment that is not addressed to urllint.
func parseDirective(comment *ast.Comment) *directive {
	d := &directive{comment: comment, used: make(map[string]bool)}
	if m := ownSyntax.FindStringSubmatch(comment.Text); m != nil {
		d.verb, d.rules, d.hasReason = m[1], names(m[2]), strings.ContainsFunc(m[3], isWordRune)
		return d
	}
	if m := nolintSyntax.FindStringSubmatch(comment.Text); m != nil {
		linters := names(strings.ToLower(m[1]))
		if len(linters) == 0 || slices.Contains(linters, "urllint") || slices.Contains(linters, "all") {
			d.verb = verbNolint
			return d
		}
	}
	return nil
}

func names(list string) []string { return strings.Fields(strings.ReplaceAll(list, ",", " ")) }

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
