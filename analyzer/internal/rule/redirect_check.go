package rule

import (
	"go/constant"
	"go/types"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

var redirectCheck = &Rule{
	Name:    "redirect-check",
	Summary: "a test that a redirect stays on the site lets another host through",
	Why: "A browser takes `//evil.org` for another host, and `/\\evil.org` too, since it reads a backslash as a slash. " +
		"Both start with `/` and have no scheme, and for `url.Parse` the second has no host either. Refuse backslashes " +
		"and control bytes as well as a second slash.\n\n" +
		"A redirect with no test at all is left to security scanners. `-strict` adds targets that are not known to come " +
		"from a request.",
	Bad: `func back(w http.ResponseWriter, r *http.Request) {
	if next := r.FormValue("next"); strings.HasPrefix(next, "/") {
		http.Redirect(w, r, next, http.StatusFound)
	}
}`,
	Good: `func back(w http.ResponseWriter, r *http.Request) {
	next := r.FormValue("next")
	if strings.HasPrefix(next, "/") && !strings.HasPrefix(next, "//") && !strings.ContainsAny(next, "\\\t\r\n") {
		http.Redirect(w, r, next, http.StatusFound)
	}
}`,
	check: checkRedirectCheck,
}

func checkRedirectCheck(c *checker) {
	for target := range c.redirects() {
		for _, choice := range target.sources().Choices() {
			h := choice.Sole()
			if h == nil || h.Cut || h.Coding.IsEscaped() || h.Kind != shape.KindText && h.Kind != shape.KindValue && h.Kind != shape.KindURL || h.From == api.URLPrinter {
				continue
			}
			tests := siteTests{seen: map[*flow.Node]bool{}}
			tests.gather(c.at(h.Site))
			tests.gather(target)
			c.reportSiteTests(tests, mismatchIf(h.Source == shape.Request)).note(target.site(), "the client is sent there here")
		}
	}
	// The redirect itself is often in another package than the function that vouches for its target.
	for _, fn := range c.functions {
		if isRedirectPredicate(fn) {
			tests := siteTests{seen: map[*flow.Node]bool{}}
			tests.gather(value{fn.Graph.Inputs[len(fn.Graph.Inputs)-1], fn, c.engine})
			c.reportSiteTests(tests, evidence.Possible).signal(evidence.NamedForTheMistake, true)
		}
	}
}

func isRedirectPredicate(fn *eval.Function) bool {
	sig := fn.Graph.Signature
	return fn.Object != nil && sig.Params().Len() == 1 && sig.Results().Len() == 1 && flow.IsString(sig.Params().At(0).Type()) &&
		flow.IsBasic(sig.Results().At(0).Type(), types.IsBoolean) && evidence.Suggests(fn.Name(), evidence.Redirect)
}

func (c *checker) reportSiteTests(tests siteTests, claim evidence.Signal) *report {
	impostor := "//evil.org"
	if tests.seesTwoSlashes {
		impostor = `/\evil.org`
	}
	site := tests.first
	if tests.seesBackslash {
		site = nil
	}
	return c.report(claim, site, "%s is meant to keep a redirect on the site, but %q passes and leads to another host; refuse a second slash and any backslash", show(site), impostor).
		signal(evidence.Lost, tests.hasUnknown).signal(evidence.Meant, tests.allowsHosts)
}

// siteTests is what all the tests on one value look for, together.
type siteTests struct {
	first          shape.Site // a test that it is relative
	seesTwoSlashes bool
	seesBackslash  bool
	hasUnknown     bool // there is also a test that is not understood
	allowsHosts    bool // some absolute URLs pass, so what becomes of the others is not known
	seen           map[*flow.Node]bool
}

func (t *siteTests) gather(v value) {
	if !v.exists() || t.seen[v.Node] {
		return
	}
	t.seen[v.Node] = true
	for _, user := range v.users() {
		pattern := user.operand(1).constant()
		switch {
		case user.row() != nil && strings.Contains(pattern, `\`):
			t.seesBackslash = true
		case user.does(api.HasPrefix) && pattern == "/":
			t.noteRelative(user)
		case user.does(api.HasPrefix, api.Contains) && pattern == "//":
			t.seesTwoSlashes = true
		case user.Op == flow.Element:
			t.gatherByte(user)
		case user.does(api.ParsesURL):
			t.gatherParsed(user)
		case user.does(api.Trims, api.TrimPrefix), user.Op == flow.Slice, user.Op == flow.Convert:
			t.gather(user)
		case user.parameter(v).exists():
			t.gather(user.parameter(v))
		case user.does(api.Matches, api.Scans, api.Validates), user.row() == nil && flow.IsBasic(user.Type, types.IsBoolean) && user.Op != flow.Compare:
			t.hasUnknown = true
		}
	}
}

func (t *siteTests) noteRelative(test value) {
	if t.first == nil || test.site() != nil && test.site().Pos() < t.first.Pos() {
		t.first = test.site()
	}
}

// gatherByte reads s[0] == '/' and the like.
func (t *siteTests) gatherByte(element value) {
	index := element.operand(1).Constant()
	for _, test := range element.users() {
		switch b, _ := eval.ConstantText(test.operand(1).Node); {
		case test.Op != flow.Compare || index == nil:
			t.hasUnknown = true
		case b == `\`:
			t.seesBackslash = true
		case b == "/" && constant.Sign(index) == 0:
			t.noteRelative(test)
		case b == "/":
			t.seesTwoSlashes = true
		}
	}
}

// gatherParsed reads u.IsAbs() and u.Host == "", and the tests on the path.
func (t *siteTests) gatherParsed(u value) {
	for _, member := range u.members() {
		t.allowsHosts = t.allowsHosts || member.is(api.Scheme, api.HostField, api.HostnameOf) && member.isUsedBy(func(user value) bool {
			return user.Op != flow.Compare || user.operand(1).text() != shape.Empty
		})
		switch {
		case member.is(api.IsAbsolute), member.is(api.Scheme) && member.isComparedWith(""):
			t.noteRelative(member)
		case member.is(api.HostField, api.HostnameOf) && member.isComparedWith(""):
			t.noteRelative(member)
			t.seesTwoSlashes = true
		case member.is(api.PathField):
			t.gather(member)
		}
	}
}
