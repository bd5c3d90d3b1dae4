package rule

import (
	"cmp"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/codec"
)

var decodeBeforeParse = &Rule{
	Name:    "decode-before-parse",
	Summary: "a URL or query is decoded before it is taken apart",
	Why: "Escapes are what keeps data apart from structure. Once a whole URL or query is decoded, the `%26` of a value is " +
		"an `&` like any other, and parsing, splitting or sending the text cuts the value there. Split first, then decode " +
		"each piece. For the same reason a check for `..` must come after decoding, not before.\n\n" +
		"`-strict` adds parsing the decoded form of text that is not known to be a whole URL, and a decoded URL that may only be shown.",
	Bad: `func options(r *http.Request) (url.Values, error) {
	query, err := url.QueryUnescape(r.URL.RawQuery)
	if err != nil {
		return nil, err
	}
	return url.ParseQuery(query)
}`,
	Good: `func options(r *http.Request) (url.Values, error) {
	return url.ParseQuery(r.URL.RawQuery)
}`,
	check: checkDecodeBeforeParse,
}

func checkDecodeBeforeParse(c *checker) {
	for l, h := range c.holes() {
		isQuery := l.Sink.Use == api.SplitPairs || isIn(l, shape.Key) && l.Ahead.Next != '='
		if h.From == api.Fragment && l.Sink.API == api.QueryParser {
			c.report(evidence.Mismatch, h.Site, "%s is decoded before it reaches %s, so %s; use EscapedFragment()", show(h.Site), l.Sink.API, cutAtAmpersand()).along(l)
		}
		if h.Coding != shape.Decoded || h.Inner == nil || !isQuery && (!l.State.Known || !isIn(l, shape.Start)) {
			continue
		}
		inner := c.engine.Expand(h.Inner)
		isWhole := inner.Find(isWholeURLText) != nil || inner.HasQuery()
		if !isQuery && inner.Find(isPieceOfQuery) != nil {
			continue // a URL that is cut out of a query was one value there
		}
		// One value of another URL has a layer of its own, which must come off first.
		if !isWhole && inner.Find(func(h *shape.Hole) bool { return h.Coding != shape.Unknown || h.Kind != shape.KindText }) != nil {
			continue
		}
		claim := mismatchIf(isWhole || l.Sink.Use == api.SplitPairs || l.Sink.API == api.QueryParser)
		// A helper of another package may decode for good reasons, so the mistake is to use its result as a URL.
		site := h.Site
		if !c.at(site).does(api.Decodes) && l.Sink.Use != api.Seen {
			site = l.Sink.Site
		}
		r := c.report(claim, site, "%s is decoded before it reaches %s, so %s; split first, then decode", show(h.Site), cmp.Or(l.Sink.API, "a URL"), cutAtAmpersand())
		// The code may have made sure that it is escaped as a whole.
		r.along(l).signal(evidence.Handled, inner.Find(func(h *shape.Hole) bool { return h.Checked || h.Tested }) != nil)
		// A link is decoded to be shown, so text that no API in sight reads may be for people.
		r.signal(evidence.MaybeNoURL, l.Sink.Use == api.Seen)
	}
	for decoder := range c.calls(api.Decodes) {
		encoded := decoder.arg(0)
		if (encoded.source().does(api.Cleans) || encoded.isUsedBy(checksDots)) && !decoder.reaches(checksDots) {
			c.report(evidence.Mismatch, decoder.site(), `%s is checked for ".." before it is decoded, so "%%2e%%2e" passes and becomes ".."; decode first`, show(encoded.site()))
		}
	}
}

func cutAtAmpersand() string {
	return witness([]string{"a&b"}, codec.GoQuery.Encode, decodeForm, readValue)
}

func isWholeURLText(h *shape.Hole) bool {
	return h.Coding == shape.Wire && ofKind(shape.KindURL, shape.KindTarget, shape.KindQuery)(h)
}

func isPieceOfQuery(h *shape.Hole) bool { return h.Kind == shape.KindQuery && h.Cut }

// checksDots matches strings.Contains(s, "..") and path.Clean(s).
func checksDots(user value) bool {
	return user.does(api.Cleans) || user.does(api.Contains) && strings.Contains(user.arg(1).constant(), "..")
}
