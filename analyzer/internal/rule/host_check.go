package rule

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/edit"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/hint"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

var hostCheck = &Rule{
	Name:    "host-check",
	Summary: "a substring test stands in for a check of a host or origin",
	Why: "`evilexample.com` ends with `example.com`, and `https://example.com.evil.org` starts with `https://example.com` " +
		"and contains it. Parse the URL, and compare its `Hostname()` with the name, or with `\".\" + name` as a suffix.\n\n" +
		"`-strict` adds tests on text of which only the name says that it is a URL.",
	Bad: `func isOurs(u *url.URL) bool {
	return strings.HasSuffix(u.Hostname(), "example.com")
}`,
	Good: `func isOurs(u *url.URL) bool {
	return u.Hostname() == "example.com" || strings.HasSuffix(u.Hostname(), ".example.com")
}`,
	Fix:   "Turns a `HasSuffix` test into \"equal, or ends with a dot and the name\". Unsafe: the looser match may be meant.",
	check: checkHostCheck,
}

func checkHostCheck(c *checker) {
	for call := range c.calls(api.HasPrefix, api.HasSuffix, api.Contains) {
		if len(call.Args) != 2 || !eval.IsString(c.Info.TypeOf(call.Args[1])) {
			continue
		}
		text, pattern := call.Args[0], call.Args[1]
		name, isConstant := c.Constant(pattern)
		if isConstant && !strings.Contains(name, ".") && !strings.Contains(name, "localhost") {
			continue
		}
		if call.Model() == api.Contains && c.holeOf(pattern, ofKind(shape.KindHost, shape.KindHostname)) != nil && c.isAllowList(text) {
			c.report(call.CallExpr, "%s is also true for any piece of that text; compare whole host names", show(call.CallExpr))
		}
		subject := c.holeOf(text, func(h *shape.Hole) bool {
			return ofKind(shape.KindHost, shape.KindHostname, shape.KindURL)(h) && h.From != ""
		})
		if subject == nil && (!isConstant || !isNamed(hint.IsAbsoluteURL, text)) {
			continue
		}
		isHost := subject != nil && subject.Kind != shape.KindURL
		impostor := c.impostor(call, isHost, subject != nil && subject.From == "the Origin header")
		if impostor == "" || subject != nil && subject.From == "IP.String" {
			continue
		}
		r := c.report(call.CallExpr, "%s is also true for %s; compare the parsed host name", show(call.CallExpr), impostor)
		r.strictIf(subject == nil || !isHost && !subject.Request && call.Model() == api.Contains)
		if isHost && call.Model() == api.HasSuffix && c.isSimple(text) && c.isSimple(pattern) {
			r.fix("Match whole labels", false, func(change *edit.Change) {
				change.Wrap("("+change.Text(text)+" == "+change.Text(pattern)+" || ", call, ")")
				if literal, ok := pattern.(*ast.BasicLit); ok {
					change.Replace(literal.Pos()+1, literal.Pos()+1, ".")
				} else {
					change.Replace(pattern.Pos(), pattern.Pos(), `"."+`)
				}
			})
		}
	}
}

// impostor describes another party's host that passes the test, or returns "".
func (c *checker) impostor(call eval.Call, isHost, isOrigin bool) string {
	model := call.Model()
	endsInHost := isHost || isOrigin
	names := c.sources(call.Args[1])
	for _, choice := range names.Choices() {
		name, isConstant := choice.Constant()
		scheme, host, hasScheme := strings.Cut(name, "://")
		switch {
		case !isConstant:
			if isOrigin && model != api.HasSuffix && choice.Sole() != nil && !c.spells(call.CallExpr, "*", "*.", "://*") {
				return `that origin followed by ".evil.org"`
			}
			if endsInHost && model == api.HasSuffix && choice.Sole() != nil && !c.looksForDot(call) && !slices.ContainsFunc(names.Heads(), startsWithDot) {
				return `"evil" followed by that name`
			}
		case hasScheme && !isHost && model != api.HasSuffix && isDomain(host):
			return fmt.Sprintf("%q", scheme+"://"+host+".evil.org")
		case model == api.HasSuffix && endsInHost && isDomain(name) && name[0] != '.' && !c.looksForDot(call):
			return fmt.Sprintf("%q", "evil"+name)
		case (model == api.Contains || model == api.HasPrefix && isHost) && isDomain(name) && name[0] != '.':
			return fmt.Sprintf("%q", name+".evil.org")
		}
	}
	return ""
}

// looksForDot reports whether the code around a test sees to the label boundary itself.
func (c *checker) looksForDot(call eval.Call) bool {
	return c.spells(call.CallExpr, ".", "*", "*.")
}

func isLoopback(host string) bool { return host == "localhost" || host == "127.0.0.1" }

// isDomain reports whether text is a whole host name, such as "example.com" or "localhost".
func isDomain(text string) bool {
	if isLoopback(text) {
		return true
	}
	dot := strings.LastIndexByte(text, '.')
	return dot > 0 && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz0123456789.-") == "" && hint.IsTopLevelDomain(text[dot+1:])
}

func startsWithDot(head *shape.Shape) bool { return strings.HasPrefix(head.Text, ".") }

// isAllowList reports whether e is each entry of a list in turn.
func (c *checker) isAllowList(e ast.Expr) bool {
	def := c.Def(e).Origin()
	return def != nil && def.Kind == flow.RangeValue
}
