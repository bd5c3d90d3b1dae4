package rule

import (
	"go/types"
	"slices"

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
		"A regular expression is tried on both. A function that is named for the job is reported without its redirect in sight. " +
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
			if h != nil && h.From == api.URLPrinter && !h.Rebuilt {
				c.checkParsedTarget(c.at(h.Site), target)
			}
			if h == nil || h.Cut || h.Coding.IsEscaped() || h.Kind != shape.KindText && h.Kind != shape.KindValue && h.Kind != shape.KindURL || h.From == api.URLPrinter {
				continue
			}
			tests := siteTests{syntax: c.syntax, seen: map[*flow.Node]bool{}, takesAbsolute: target.hole(ofKind(shape.KindURL)) != nil}
			tests.gather(c.at(h.Site))
			tests.gather(target)
			c.reportSiteTests(tests, mismatchIf(h.Source == shape.Request && !isLocation(h))).note(target.site(), "the client is sent there here")
		}
	}
	// The redirect itself is often in another package than the function that vouches for its target.
	for _, fn := range c.functions {
		if vouchesForRedirect(fn) {
			tests := siteTests{syntax: c.syntax, seen: map[*flow.Node]bool{}, takesAbsolute: true}
			tests.gather(value{fn.Graph.Inputs[len(fn.Graph.Inputs)-1], fn, c.engine})
			// Under another name, only the test for a second slash shows what the function is for.
			isForRedirects := evidence.Suggests(fn.Name(), evidence.Redirect)
			isOnSite := evidence.Suggests(fn.Name(), evidence.OnSite)
			if isForRedirects || tests.seesTwoSlashes || isOnSite && evidence.Suggests(fn.Name(), evidence.URL) {
				c.reportSiteTests(tests, evidence.Possible).signal(evidence.NamedForTheMistake, isForRedirects || isOnSite && tests.seesTwoSlashes)
			}
		}
	}
}

// isLocation matches an upstream's Location, decoded or not, which a proxy tests in order to rewrite it.
func isLocation(h *shape.Hole) bool {
	return h.From == api.LocationHeader || h.Inner != nil && h.Inner.Find(isLocation) != nil
}

// checkParsedTarget looks at the tests on a URL that is parsed from a request, and printed as the target.
func (c *checker) checkParsedTarget(printer, target value) {
	parser := printer.owner().source()
	isSupplied := func(h *shape.Hole) bool { return h.Source == shape.Request && h.Kind == shape.KindText }
	if !parser.is(api.Parser) || parser.arg(0).hole(isSupplied) == nil || isForAbsolute(printer) {
		return
	}
	tests := siteTests{syntax: c.syntax, seen: map[*flow.Node]bool{}}
	tests.gather(parser.arg(0))
	// A list of hosts that only absolute URLs are held against does not stop "//evil.org".
	tests.allowsHosts = tests.allowsHosts && slices.ContainsFunc(parser.members(), func(member value) bool {
		return member.is(api.Scheme, api.HostField, api.HostnameOf) && !isForAbsolute(member)
	})
	tests.seesBackslash = tests.seesBackslash || tests.seesTwoSlashes // URL.String writes it as "%5C"
	c.reportSiteTests(tests, evidence.Mismatch).note(target.site(), "the client is sent there here")
}

// vouchesForRedirect matches a function that judges its text, or gives it back or else a default.
func vouchesForRedirect(fn *eval.Function) bool {
	sig := fn.Graph.Signature
	if fn.Object == nil || sig.Params().Len() != 1 || len(fn.Graph.Results) != 1 || !evidence.Suggests(fn.Name(), evidence.Redirect, evidence.OnSite, evidence.Validator) {
		return false
	}
	result := sig.Results().At(0).Type()
	return flow.IsString(sig.Params().At(0).Type()) && (flow.IsBasic(result, types.IsBoolean) || flow.IsString(result) && isInputOrDefault(fn.Text(fn.Graph.Results[0])))
}

func isInputOrDefault(result *shape.Shape) bool {
	var hasInput, hasDefault bool
	for _, choice := range result.Choices() {
		_, isConstant := choice.Constant()
		if h := choice.Sole(); !isConstant && (h == nil || h.Slot == 0) {
			return false
		}
		hasInput, hasDefault = hasInput || !isConstant, hasDefault || isConstant
	}
	return hasInput && hasDefault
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

// isForAbsolute reports whether v is reached only if u.IsAbs().
func isForAbsolute(v value) bool {
	for test, holds := range v.guards() {
		if test.source().is(api.IsAbsolute) && holds {
			return true
		}
	}
	return false
}
