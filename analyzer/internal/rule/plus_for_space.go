package rule

import (
	"slices"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/edit"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/codec"
)

var plusForSpace = &Rule{
	Name:    "plus-for-space",
	Summary: "form encoding is used where \"+\" does not mean a space",
	Why: "`url.QueryEscape` and `Values.Encode` write a space as `+`. A userinfo, a `mailto:`, `otpauth:` or `data:` URL, " +
		"a WebDAV `href`, Discord's `X-Audit-Log-Reason` and the file name in a `Content-Disposition` header all keep the plus sign.\n\n" +
		"With `-strict`, form encoding in text that is signed is reported too: OAuth 1 and AWS signatures need `%20`.",
	Bad: `func contact(subject string) string {
	return "mailto:help@example.com?subject=" + url.QueryEscape(subject)
}`,
	Good: `func contact(subject string) string {
	return "mailto:help@example.com?subject=" + strings.ReplaceAll(url.QueryEscape(subject), "+", "%20")
}`,
	Fix:   "Replaces `+` with `%20` in the result, which every decoder reads as a space. It can be safe.",
	check: checkPlusForSpace,
}

func checkPlusForSpace(c *checker) {
	for l, h := range c.holes() {
		isForm := h.From == api.FormEncoder && h.Bytes.Has('+')
		if !isForm && h.Coding != shape.QueryEscaped || !keepsPlus(l) {
			continue
		}
		result := witness(c.inputsOf(h, " "), codec.GoQuery.Encode, decodePercent)
		if result == "" {
			continue
		}
		site, where := c.blameEscaper(l, keepsPlus), place(l)
		if l.Sink.Use == api.Signed {
			where = "signed text"
		} else if l.Sink.Use == api.Object {
			where = l.Sink.API
		} else if l.State.Scheme == shape.SchemeNoPlus {
			where = `a URL whose scheme keeps "+"`
		}
		r := c.report(mismatchIf(l.Sink.Use != api.Signed), site, `%s%s is in %s, so %s; replace "+" with "%%20"`, show(site), origin(h, site), where, result)
		// What the program parses for itself, URL.Query reads as a form whatever the scheme.
		r.weighInput(l).signal(evidence.ReadBack, isIn(l, shape.Value) && slices.ContainsFunc(c.bySource[h.Site], isParsed))
		// Signing schemes that speak of a canonical query define it with "%20".
		r.signal(evidence.NamedForTheMistake, l.Sink.Use == api.Signed && c.at(h.Site).owner().isNamed(evidence.Normaliser))
		if call := c.at(site); site == h.Site && call.Op == flow.Call && call.row() != nil && l.Sink.Use != api.Signed {
			r.fix(offer{title: `Replace "+" with "%20"`, text: call.call(), change: func(change *edit.Change) {
				before, after := spacesAsEscapes(change, call.call())
				change.Wrap(before, call.call(), after)
			}})
		}
	}
}

func isParsed(l landing) bool { return l.Sink.API == api.Parser }

func keepsPlus(l landing) bool {
	return isIn(l, shape.Userinfo|shape.Opaque|shape.Filename) || l.Sink.Use == api.Signed ||
		l.Sink.Use == api.Object && !api.IsCopySource(l.Sink.API) && l.State.Prev != '=' ||
		isIn(l, shape.Key|shape.Value) && l.State.Scheme == shape.SchemeNoPlus
}
