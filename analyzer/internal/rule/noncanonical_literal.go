package rule

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/codec"
)

var noncanonicalLiteral = &Rule{
	Name:    "noncanonical-literal",
	Summary: "a constant URL is valid but not in its canonical form",
	Why: "Lower-case hex, an escaped letter and a host that is not in Punycode all work, but defeat comparison as strings. " +
		"Some servers refuse `%2F` in a path, or decode it before routing.",
	Bad: `func home() (*http.Response, error) {
	return http.Get("https://example.com/%7Ealice")
}`,
	Good: `func home() (*http.Response, error) {
	return http.Get("https://example.com/~alice")
}`,
	StrictOnly: true,
	check:      checkNoncanonicalLiteral,
}

func checkNoncanonicalLiteral(c *checker) {
	for l, text := range c.texts() {
		if !l.Sink.Use.IsURLText() || l.State.Scheme != shape.SchemeWeb {
			continue
		}
		for i, state := range l.State.Scan(text) {
			if problem := canonicalProblem(text[i:], state); problem != "" && state.Evidence == shape.Sure {
				c.report(evidence.Possible, l.Piece.Site, "%s %s", show(l.Piece.Site), problem)
				break
			}
		}
	}
}

// canonicalProblem says what is not canonical at the start of rest, or returns "".
func canonicalProblem(rest string, state shape.State) string {
	if state.Parts == shape.Authority && state.Prev == '/' {
		host := rest[:strings.IndexAny(rest+"/", ":/?#")]
		if ascii, err := codec.HostToASCII(host); err == nil && utf8.RuneCountInString(host) != len(host) {
			return fmt.Sprintf("has a host that is not in Punycode; write %q", ascii)
		}
	}
	b, ok := codec.EscapeAt(rest, 0)
	if !ok {
		return ""
	}
	escape := rest[:len("%XX")]
	if normal, err := codec.Normalize(escape, codec.Escapes); err == nil && normal != escape {
		return fmt.Sprintf("has %q, whose canonical form is %q", escape, normal)
	}
	if b == '/' && state.Parts == shape.Path {
		return `has "%2F" in its path, which some servers refuse`
	}
	return ""
}
