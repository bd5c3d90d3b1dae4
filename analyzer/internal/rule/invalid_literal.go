package rule

import (
	"fmt"
	"go/ast"
	"go/token"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/edit"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/codec"
)

var invalidLiteral = &Rule{
	Name:    "invalid-literal",
	Summary: "a constant URL is malformed",
	Why: "A stray `%` makes `url.Parse` fail, or makes a server drop the parameter. A raw space in a query makes the " +
		"request malformed. `%2520` is a space encoded twice, `%E9` is not UTF-8, a host cannot hold escapes or a space, a scheme " +
		"cannot be there twice, and a URL that is a query value loses its own parameters unless it is escaped.\n\n" +
		"A doubled scheme, and a space after one, are reported in any string. The rest need the text to reach an API that parses or sends it, so " +
		"formats and templates are safe.",
	Bad: `func search() (*http.Response, error) {
	return http.Get("https://example.com/search?q=two words")
}`,
	Good: `func search() (*http.Response, error) {
	return http.Get("https://example.com/search?q=two%20words")
}`,
	Fix: "Writes `%20` for a space (`%%20` in a format), which can be safe, or removes the first of two schemes, which is " +
		"unsafe.",
	check: checkInvalidLiteral,
}

func checkInvalidLiteral(c *checker) {
	for l, text := range c.texts() {
		if !l.State.Known || l.Sink.Use == api.Elements && l.Sink.API == api.RawPath {
			continue
		}
		if l.Passed != nil && c.isFormat(l.Passed) {
			continue // a wrapper of Sprintf uses its format as it is only in a call without arguments
		}
		if literal, ok := l.Piece.Site.(*ast.BasicLit); ok && literal.Kind == token.CHAR && text == "%" {
			continue // code that works byte by byte writes the rest of the escape later
		}
		for i, state := range l.State.Scan(text) {
			if problem := literalProblem(text, i, state, l); problem != "" {
				r := c.report(evidence.Mismatch, l.Piece.Site, "%s %s", show(l.Piece.Site), problem).along(l)
				// A "%s" that the code replaces is a placeholder.
				r.signal(evidence.Handled, text[i] == '%' && c.isEditedAlong(l))
				// A "%s" that is handed on is a format, which the callee fills in whenever it has arguments.
				r.signal(evidence.Handled, startsVerb(text[i:]) && (l.Trace != nil || l.Sink.Foreign))
				if text[i] == ' ' {
					r.offerSpaces(l)
				}
				break
			}
		}
	}
	for literal := range everyNode[*ast.BasicLit](c.syntax) {
		if strings.Contains(literal.Value, "://http") {
			c.checkSchemes(literal)
		}
		if strings.Contains(literal.Value, ":// ") && spacedHost().MatchString(literal.Value) {
			c.report(evidence.Mismatch, literal, `%s has " " in its host, which url.Parse refuses`, show(literal))
		}
	}
}

func (c *checker) checkSchemes(literal *ast.BasicLit) {
	match := doubledScheme().FindStringSubmatchIndex(literal.Value)
	if match == nil || strings.Contains(literal.Value[:match[0]], "\n") {
		return
	}
	r := c.report(evidence.Mismatch, literal, "%q has two schemes, so its host is %q", literal.Value[match[0]:match[1]], literal.Value[match[4]:match[5]])
	r.fix(offer{title: "Remove the first scheme", caveat: "either scheme may be the one that is meant", change: func(change *edit.Change) {
		change.Replace(literal.Pos()+token.Pos(match[2]), literal.Pos()+token.Pos(match[3]), "")
	}})
}

var doubledScheme = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(https?://)(https?:)//[a-z0-9][\w.-]*\.\w+`) })

var spacedHost = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^.https?:// [a-z0-9][\w.-]*\.\w+[^ ]*$`) })

// literalProblem says what is wrong at text[i], or returns "".
func literalProblem(text string, i int, state shape.State, l landing) string {
	rest := text[i:]
	isQuery := state.Parts&(shape.Key|shape.Value) != 0
	if rest[0] == ' ' && isQuery && l.Sink.Use == api.Request {
		return `has a space in its query, which makes the request malformed; write "%20"`
	}
	if state.Parts == shape.Value && state.Prev == '=' && strings.HasPrefix(rest, "http") && strings.Contains(rest, "://") {
		inner, _, _ := strings.Cut(rest, "&")
		if inner != rest && strings.Contains(inner, "?") {
			return "holds an unescaped URL, so " + witness([]string{nestedURL}, readValue)
		}
	}
	if rest[0] != '%' {
		return ""
	}
	b, isEscape := codec.EscapeAt(text, i)
	switch {
	case !isEscape && (len(rest) >= len("%XX") || l.Ahead.Next == shape.Edge):
		return `has a "%" that starts no escape, so it cannot be decoded; write "%25"`
	case !isEscape:
	case state.Parts == shape.Authority && b < utf8.RuneSelf && b != '%' && state.Scheme == shape.SchemeWeb && !strings.Contains(rest, "@") && !l.Ahead.AtSign:
		return fmt.Sprintf("has %q in its host, which url.Parse refuses", rest[:3])
	case strings.HasPrefix(rest, "%2520") && !strings.Contains(text[:i], "%2F") && !strings.Contains(text[:i], "%3D"):
		return `has "%2520", a space encoded twice, so ` + witness([]string{"a b"}, codec.GoSegment.Encode)
	case b >= utf8.RuneSelf && !followsEscape(text, i):
		for flaw := range codec.Flaws(rest) {
			if flaw.Offset == 0 {
				return fmt.Sprintf("has %q, which is not UTF-8", flaw.Text)
			}
			break
		}
	}
	return ""
}

func startsVerb(text string) bool {
	return len(text) > 1 && text[0] == '%' && strings.IndexByte("sdv", text[1]) >= 0
}

func followsEscape(text string, i int) bool {
	if i < len("%XX") {
		return false
	}
	b, ok := codec.EscapeAt(text, i-len("%XX"))
	return ok && b >= utf8.RuneSelf
}

func (r *report) offerSpaces(l landing) {
	literal, ok := l.Piece.Site.(*ast.BasicLit)
	if !ok || r.c.engine.Fates(literal)&api.Edited != 0 {
		return
	}
	whole, escape := r.c.at(literal).constant(), "%20"
	if r.c.isFormat(literal) {
		escape = "%%20"
	}
	r.fix(offer{title: "Escape the spaces", text: literal, change: func(change *edit.Change) {
		for i := range len(whole) {
			if mark, ok := spanIn(literal, whole, i, i+1); whole[i] == ' ' && ok && !strings.HasSuffix(whole[:i], "%") {
				change.Replace(mark.pos, mark.end, escape)
			} else if whole[i] == ' ' {
				change.Fail()
			}
		}
	}})
}
