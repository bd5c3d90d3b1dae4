package rule

import (
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/codec"
)

var pathEscapeInQuery = &Rule{
	Name:    "path-escape-in-query",
	Summary: "url.PathEscape is used for a query or form value",
	Why: "`url.PathEscape` leaves `&`, `+` and `=` alone, because they mean nothing in a path. In a query, `&` ends the " +
		"value and `+` is read as a space. resty's `SetPathParam` uses it too, wherever the placeholder stands, and " +
		"`(&url.URL{Path: s}).String()` leaves the same bytes.\n\n" +
		"`-strict` adds a query that is one value without a key, and the escaped path of any URL.",
	Bad: `func search(term string) (*http.Response, error) {
	return http.Get("https://example.com/search?q=" + url.PathEscape(term))
}`,
	Good: `func search(term string) (*http.Response, error) {
	return http.Get("https://example.com/search?q=" + url.QueryEscape(term))
}`,
	Fix: "Calls `url.QueryEscape` instead, if nothing else uses the result. Outside a form body it also turns `+` back into `%20`, " +
		"since the peer may not read `+` as a space. It can be safe.",
	check: checkPathEscapeInQuery,
}

func checkPathEscapeInQuery(c *checker) {
	isInQuery := func(l landing) bool { return isIn(l, shape.Key|shape.Value) }
	for l, h := range c.holesIn(shape.Key | shape.Value) {
		if h.Coding != shape.PathEscaped || isNestedURL(l) || c.isOneOfSeveral(l) {
			continue
		}
		// Later replacements may have dealt with one of the two.
		risky := h.Bytes.Intersection(shape.BytesOf("&+")).String()
		result := witness(c.inputsOf(h, risky), codec.GoSegment.Encode, readValue)
		if result == "" || risky == "" {
			continue
		}
		// The peer is known to take "%20". Only the reader of a form is sure to take "+".
		site, how := c.blameEscaper(l, isInQuery), forAnyPart
		if l.Sink.Use == api.Body || len(c.inputsOf(h, " ")) == 0 {
			how = forQuery
		}
		// A query that is this one value has no pairs to get wrong, as in a gemini: URL.
		isWholeQuery := l.Part() == shape.Key && l.Ahead.Next == shape.Edge && l.State.Prev != '&'
		r := c.report(mismatchIf(!isWholeQuery), site, "%s%s is in %s, so %s", show(site), origin(h, site), place(l), result).advise(how).along(l)
		if h.Inner != nil && c.holdsSeparators(h) {
			r.withhold(`the "+" or "&" in the value may be meant as a separator`)
		} else {
			r.offerSwap(site, isInQuery, how)
		}
	}
	c.checkEscapedPaths()
	c.checkPlaceholders()
}

// checkEscapedPaths finds "?q=" + (&url.URL{Path: term}).String(), which escapes no more than url.PathEscape does.
func (c *checker) checkEscapedPaths() {
	for l, h := range c.holesIn(shape.Value) {
		if h.Kind != shape.KindPath || h.From != api.URLPrinter && h.From != api.EscapedPath || h.Cut || l.State.Prev != '=' {
			continue
		}
		site := c.blameValue(l)
		if site == nil {
			continue
		}
		// The path of a URL that came from elsewhere seldom holds such bytes.
		isEscaper := h.From == api.URLPrinter || literalField(c.at(h.Site).owner(), api.PathField).exists()
		c.report(mismatchIf(isEscaper), site, "%s%s is escaped as a path but is in %s, so %s", show(site), origin(h, site), place(l), witness([]string{"a&b"}, codec.GoPath.Encode, readValue)).
			advise(forQuery).along(l)
	}
}

// checkPlaceholders finds r.SetPathParam("q", term).Get("/search?q={q}").
func (c *checker) checkPlaceholders() {
	for _, call := range c.apiCalls {
		if use, _ := call.row().Take(1); use != api.Segment {
			continue
		}
		name, filling := call.arg(0).constant(), call.arg(1)
		if name == "" || filling.hole(mayHoldPlus) == nil {
			continue
		}
		for l, text := range c.texts() {
			at := strings.Index(text, "{"+name+"}")
			if at >= 0 && l.State.Known && c.at(l.Sink.Site).fn == call.fn && l.State.AfterText(text[:at]).Part() == shape.Value {
				c.report(evidence.Mismatch, filling.site(), "%s escapes %s for a path but {%s} is in a query, so %s; set it as a query parameter",
					call.row().Name, show(filling.site()), name, witness([]string{"a&b"}, codec.GoSegment.Encode, readValue)).
					note(l.Piece.Site, "the placeholder is here").signal(evidence.NamedHarmless, filling.isNamed(evidence.Harmless))
			}
		}
	}
}

// holdsSeparators matches the escape of a + "+" + b, of strings.Join(words, "+"), and of spaces replaced by "+".
func (c *checker) holdsSeparators(h *shape.Hole) bool {
	return c.engine.Expand(h.Inner).HasText("+&") || c.at(h.Site).arg(0).source().hasConstant("+")
}
