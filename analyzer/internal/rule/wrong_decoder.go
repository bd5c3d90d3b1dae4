package rule

import (
	"go/ast"
	"slices"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/edit"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/hint"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/codec"
)

var wrongDecoder = &Rule{
	Name:    "wrong-decoder",
	Summary: "the decoder of one part of a URL is used on another",
	Why: "`url.QueryUnescape` turns `+` into a space, which is wrong for a path or a userinfo. `url.PathUnescape` does " +
		"not, which is wrong for a query.\n\n" +
		"`-strict` adds text of which only the name says that it is a path.",
	Bad: `func name(r *http.Request) (string, error) {
	return url.QueryUnescape(path.Base(r.URL.EscapedPath()))
}`,
	Good: `func name(r *http.Request) (string, error) {
	return url.PathUnescape(path.Base(r.URL.EscapedPath()))
}`,
	Fix:   `Calls the other decoder. Unsafe: whoever wrote the URL may have used the matching wrong encoder.`,
	check: checkWrongDecoder,
}

func checkWrongDecoder(c *checker) {
	for l, h := range c.holes() {
		right, result := rightDecoder(l)
		if call, ok := l.Sink.Site.(*ast.CallExpr); ok && l.Sink.Use == api.QueryDecoder && !l.Sink.Foreign && h.Coding == shape.Unknown &&
			h.Kind == shape.KindText && isNamed(hint.IsPath, firstArgument(call)) {
			c.report(call, "%s decodes what is named a path, so %s; use url.PathUnescape", l.Sink.API, witness([]string{"a+b"}, decodeForm)).strictIf(true)
		}
		// A piece of a request target is path, unless the code is about pairs.
		if right == "" || isExcused(l) || h.Kind == shape.KindTarget && (!h.Cut || c.spells(l.Sink.Site, "=", "&")) {
			continue
		}
		site := l.Sink.Site
		if slices.ContainsFunc(c.bySink[site], func(other eval.Landing) bool {
			wanted, _ := rightDecoder(other)
			return wanted == "" && other.Piece.Hole.Coding.IsEncoded()
		}) {
			site = l.Passed
		}
		r := c.report(site, "%s decodes %s, so %s; use url.%s", l.Sink.API, decodedKinds[h.Kind], result, right).along(l)
		if call, ok := site.(*ast.CallExpr); ok && site == l.Sink.Site && !l.Sink.Foreign && c.Row(call.Fun) != nil {
			r.fix("Use url."+right, false, func(change *edit.Change) { change.Rename(call, "net/url", right) })
		}
	}
}

var decodedKinds = map[shape.Kind]string{
	shape.KindPath: "a path", shape.KindTarget: "a path", shape.KindSegment: "a path segment", shape.KindUserinfo: "a userinfo", shape.KindValue: "a query value",
}

// rightDecoder returns the decoder that a landing should have reached, if it is not the one it did.
func rightDecoder(l eval.Landing) (name, result string) {
	h := l.Piece.Hole
	switch {
	case h.Coding != shape.Wire && (h.Coding != shape.Unknown || !h.Cut) || decodedKinds[h.Kind] == "" || !h.Bytes.Has('+'):
	case l.Sink.Use == api.QueryDecoder && h.Kind != shape.KindValue:
		return "PathUnescape", witness([]string{"a+b"}, codec.GoSegment.Encode, decodeForm)
	case l.Sink.Use == api.PathDecoder && h.Kind == shape.KindValue:
		return "QueryUnescape", witness([]string{"a b"}, codec.GoQuery.Encode, decodePercent)
	}
	return "", ""
}
