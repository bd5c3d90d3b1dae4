package rule

import (
	"go/ast"
	"go/types"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/codec"
)

var decodeBeforeParse = &Rule{
	Name:    "decode-before-parse",
	Summary: "a URL or query is decoded before it is taken apart",
	Why: "Escapes are what keeps data apart from structure. Once a whole URL or query is decoded, the `%26` of a value is " +
		"an `&` like any other, and parsing, splitting or sending the text cuts the value there. Split first, then decode " +
		"each piece. For the same reason a check for `..` must come after decoding, not before.\n\n" +
		"`-strict` adds parsing the decoded form of text that is not known to be a whole URL.",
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
		if h.Coding != shape.Decoded || h.Inner == nil {
			continue
		}
		isQuery := l.Sink.Use == api.SplitPairs || isIn(l, shape.Key) && l.Ahead.Next != '='
		if !isQuery && (!l.State.Known || !isIn(l, shape.Start)) {
			continue
		}
		inner := c.Expand(h.Inner)
		isWhole := inner.Find(func(h *shape.Hole) bool {
			return h.Coding == shape.Wire && ofKind(shape.KindURL, shape.KindTarget, shape.KindQuery)(h)
		}) != nil || inner.HasQuery()
		// One value of another URL has a layer of its own, which must come off first.
		if !isWhole && inner.Find(func(h *shape.Hole) bool { return h.Coding != shape.Unknown || h.Kind != shape.KindText }) != nil {
			continue
		}
		if inner.Find(func(h *shape.Hole) bool { return h.Checked }) != nil {
			continue // the code has made sure that it is escaped as a whole
		}
		result := witness([]string{"a&b"}, codec.GoQuery.Encode, decodeForm, readValue)
		c.report(h.Site, "%s is decoded before it reaches %s, so %s; split first, then decode", show(h.Site), sinkName(l), result).along(l).
			strictIf(!isWhole && l.Sink.Use != api.SplitPairs && l.Sink.API != "url.ParseQuery")
	}
	for _, call := range c.Calls {
		if call.Model() == api.Decodes && len(call.Args) == 1 && c.isCheckedOnlyBefore(call) {
			c.report(call.CallExpr, `%s is checked for ".." before it is decoded, so "%%2e%%2e" passes and becomes ".."; decode first`, show(call.Args[0]))
		}
	}
}

func sinkName(l eval.Landing) string {
	if l.Sink.API == "" {
		return "a URL"
	}
	return l.Sink.API
}

// isCheckedOnlyBefore reports whether the argument of a decoder was searched for ".." or cleaned, and nothing is afterwards.
func (c *checker) isCheckedOnlyBefore(decoder eval.Call) bool {
	source, _ := c.Source(decoder.Args[0])
	cleaner, _ := c.Resolve(source)
	before := isCleaner(cleaner)
	for e := range within[*ast.CallExpr](c.declaration(decoder.Cursor)) {
		call, _ := c.Resolve(e)
		if isCleaner(call) && e.End() > decoder.End() {
			return false
		}
		if text, _ := c.Constant(call.Arg(1)); call.Model() == api.Contains && strings.Contains(text, "..") {
			if e.Pos() > decoder.Pos() {
				return false
			}
			before = before || types.ExprString(e.Args[0]) == types.ExprString(decoder.Args[0])
		}
	}
	return before
}

func isCleaner(call eval.Call) bool {
	return call.Row != nil && strings.HasSuffix(call.Row.Name, "path.Clean")
}
