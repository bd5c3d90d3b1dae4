package rule

import (
	"slices"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/codec"
)

var wrongEncoder = &Rule{
	Name:    "wrong-encoder",
	Summary: "HTML escaping or a partial home-made encoder stands in for percent-encoding",
	Why: "HTML escaping writes `&amp;`, which still holds the `&` that ends a query value. Replacing a space with `%20` " +
		"leaves `&`, `#` and `%` as they were, and `url.PathEscape` leaves the `@` that MongoDB refuses in a password " +
		"and the `+` that S3 reads as a space in the source of a copy. A home-made encoder that prints `%` and unpadded hex turns a line feed " +
		"into `%A`, and one that prints a rune instead of its bytes turns `€` into `%20AC`.\n\n" +
		"`-strict` adds HTML escaping in a path, and encoders there that leave spaces alone.",
	Bad: `func search(term string) (*http.Response, error) {
	return http.Get("https://example.com/search?q=" + strings.ReplaceAll(term, " ", "%20"))
}`,
	Good: `func search(term string) (*http.Response, error) {
	return http.Get("https://example.com/search?q=" + url.QueryEscape(term))
}`,
	check: checkWrongEncoder,
}

func checkWrongEncoder(c *checker) {
	for l, h := range c.holesIn(shape.Path | shape.Value) {
		isImitation := h.Coding == shape.HalfEscaped || h.Coding == shape.HTMLEscaped
		if !isImitation || h.Lost || h.Checked || h.Kind != shape.KindText || l.Operand == shape.Elsewhere {
			continue
		}
		result, how := witness(samplesOf(h, "&#+"), readValue), forQuery
		if l.Part() == shape.Path {
			result, how = witness(samplesOf(h, "?#"), readPath), forPath
		}
		if site := c.blameValue(l); site != nil && result != "" {
			// One that leaves spaces in a path is meant for text that has none.
			r := c.report(mismatchIf(l.Part() != shape.Path || !h.Bytes.Has(' ')), site, "%s is only encoded by %s, so %s", show(site), h.From, result).advise(how)
			r.along(l).signal(evidence.NamedRoute, l.Part() == shape.Path && (h.Hinted || isNamed(site, evidence.Route, evidence.URL)))
		}
	}
	for l, h := range c.holes() {
		if h.Coding == shape.HTMLEscaped && l.Sink.API == api.PathField && !h.Lost {
			c.report(evidence.Mismatch, nearest(l), `%s is escaped for HTML but %s takes a plain path, so "a&b" is linked as "a&amp;b"; escape the finished URL instead`,
				show(nearest(l)), l.Sink.API).along(l)
		}
	}
	c.checkStrictReaders()
	c.checkHexEncoders()
}

// checkStrictReaders finds url.PathEscape where the reader gives a meaning to a byte that it leaves alone.
func (c *checker) checkStrictReaders() {
	isCopySource := func(l landing) bool { return l.Sink.Use == api.Object && api.IsCopySource(l.Sink.API) }
	for l, h := range c.holesWhere(func(l *landing) bool { return isCopySource(*l) }) {
		if h.Coding != shape.PathEscaped || !h.Bytes.Has('+') {
			continue
		}
		if result := witness(c.inputsOf(h, "+"), codec.GoSegment.Encode, decodeForm); result != "" {
			site, name := c.blameEscaper(l, isCopySource), c.inputName(h)
			c.report(evidence.Mismatch, site, "%s%s is in %s, where S3 decodes a form, so %s", show(site), origin(h, site), l.Sink.API, result).
				advise(forAnyPart).along(l).guess(evidence.NamedHarmless, name, evidence.Suggests(name, evidence.Harmless))
		}
	}
	for l, h := range c.holesIn(shape.Userinfo) {
		if l.State.IsMongo && h.Coding == shape.PathEscaped && slices.ContainsFunc(c.inputsOf(h, "@"), holdsAtSign) && !c.isOneOfSeveral(l) {
			site := c.blameEscaper(l, func(l landing) bool { return isIn(l, shape.Userinfo) })
			c.report(evidence.Mismatch, site, `%s%s is in a MongoDB userinfo, so "p@w" keeps the "@" that its drivers refuse`, show(site), origin(h, site)).advise(forUserinfo).along(l)
		}
	}
}

func holdsAtSign(text string) bool { return strings.Contains(text, "@") }
