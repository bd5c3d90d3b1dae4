package rule

import (
	"fmt"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/codec"
)

var unescapedQuery = &Rule{
	Name:    "unescaped-query",
	Summary: "text is joined into a query or form body without escaping",
	Why: "In a query, `&` ends a value, `#` ends the query and `+` is a space. Free text can hold all three, standard " +
		"base64 holds `+`, and so does a time east of Greenwich. Numbers, hex, URL-safe base64, closed sets of constants " +
		"and values whose bytes were checked are not reported.\n\n" +
		"`-strict` adds keys, fragments, signed text, URLs that stand inside a sentence, and values whose name says " +
		"something other than free text, unless they come from a request or the package escapes them elsewhere. It also adds " +
		"an identifier from a request that was looked up first.",
	Bad: `func Search(term string) (*http.Response, error) {
	return http.Get("https://example.com/search?q=" + term)
}`,
	Good: `func Search(term string) (*http.Response, error) {
	return http.Get("https://example.com/search?q=" + url.QueryEscape(term))
}`,
	Fix: "Wraps the value in `url.QueryEscape`. It can be safe if the value is proven to be plain text, which a parameter " +
		"of an exported function is not.",
	check: checkUnescapedQuery,
}

func checkUnescapedQuery(c *checker) {
	// The canonical text of a signature often has its values raw by definition.
	signed := map[shape.Site]bool{}
	for l := range c.holesWhere(func(l *landing) bool { return l.Sink.Use == api.Signed }) {
		signed[l.Operand] = true
	}
	for l, h := range c.holesIn(shape.Key | shape.Value | shape.Fragment) {
		site := c.blameValue(l)
		if site == nil || h.Checked || !isUnescapedValue(l, h) || l.Operand == shape.Elsewhere && h.Source != shape.Request {
			continue
		}
		result, how := queryWitness(l, c.tellingName(l, site))
		if result == "" {
			continue
		}
		claim := evidence.RawInQuery
		if l.Part() != shape.Value {
			claim = evidence.RawInKey
		}
		r := c.report(claim, site, "%s%s is in %s unescaped, so %s", c.showValue(site), origin(h, site), place(l), result).advise(how).weighValue(l, site)
		isSigned := signed[site] || l.Sink.Use == api.Seen && c.landsInCallee(l, func(other landing) bool { return other.Sink.Use == api.Signed })
		r.signal(evidence.KnownBytes, isSentWithSpace(l)).signal(evidence.Meant, isSigned).offerWrap(site, how, "")
	}
	for l, text := range c.texts() {
		if site := c.blameValue(l); isIn(l, shape.Value) && isNestedURL(l) && strings.Contains(text, "&") && site != nil {
			c.report(evidence.Mismatch, site, "%s is a URL in a query value unescaped, so %s; use url.QueryEscape", show(site), witness([]string{nestedURL}, readValue)).along(l)
		}
	}
}

const nestedURL = "/a?b=1&c=2"

// queryWitness returns what goes wrong for a value of that name, or "", and how to escape it.
func queryWitness(l landing, name string) (string, escaping) {
	h := l.Piece.Hole
	if l.Part() == shape.Fragment {
		return witness(samplesAmong(h, "a%41"), decodePercent), forPath
	}
	if isSentWithSpace(l) {
		return `the space in "a b" makes the request malformed`, forQueryOf(l)
	}
	samples := likelySamples(name, h, "&+#")
	if h.Coding == shape.Wire && !h.Cut {
		samples = append(samplesAmong(h, nestedURL), samples...)
	}
	result := witness(samples, readValue)
	if result == "" && strings.Contains(h.Sample, " ") {
		result = fmt.Sprintf("the space in %q makes the request malformed", h.Sample)
	}
	return result, forQueryOf(l)
}

// isSentWithSpace matches "?scope=" + strings.Join(scopes, " ") in a request.
func isSentWithSpace(l landing) bool {
	return l.Sink.Use == api.Request && l.Value != nil && l.Value.HasText(" ") && l.Piece.Hole.Bytes.Has(' ')
}

func isUnescapedValue(l landing, h *shape.Hole) bool {
	prev := l.State.Prev
	switch {
	case h.Coding == shape.Wire:
		// A whole URL is encoded, but not as one value.
		// "?next=https://" + r.Host + r.RequestURI
		return l.Part() == shape.Value && (prev == '=' && h.Kind == shape.KindURL || h.Kind == shape.KindTarget && (prev == '=' || h.Source == shape.Request))
	case !h.Coding.MayBeRaw():
		return false
	case l.Part() == shape.Key:
		return l.Ahead.Next == '=' && (prev == '?' || prev == '&')
	}
	// Unknown text after a finished value, as in "?a=1" + more, is more query. No value ends in a dot.
	return h.Coding.IsRaw() || prev == '.' || prev != shape.Varies && !codec.IsUnreserved(prev)
}

// isNestedURL reports whether a landing is part of a URL that is itself a query value.
func isNestedURL(l landing) bool {
	return l.Value != nil && l.Value.HasQuery()
}
