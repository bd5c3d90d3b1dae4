package rule

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/hint"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/codec"
)

var manualParse = &Rule{
	Name:    "manual-parse",
	Summary: "a query is split by hand and never decoded",
	Why: "Splitting a query at `&` and `=` leaves its keys and values encoded: `a%20b` and `a+b` are never read as `a b`. " +
		"Code that only filters or reorders the pairs and joins them again is not reported.\n\n" +
		"`-strict` adds text that is not known to be a query.",
	Bad: `func option(r *http.Request, name string) string {
	for _, pair := range strings.Split(r.URL.RawQuery, "&") {
		if key, value, _ := strings.Cut(pair, "="); key == name {
			return value
		}
	}
	return ""
}`,
	Good: `func option(r *http.Request, name string) string {
	return r.URL.Query().Get(name)
}`,
	check: checkManualParse,
}

func checkManualParse(c *checker) {
	for l, h := range c.holes() {
		if l.Sink.Use != api.SplitPair || h.Kind != shape.KindPair || h.Coding != shape.Wire && h.Coding != shape.Unknown || l.Sink.Foreign {
			continue
		}
		isHandled := slices.ContainsFunc(c.bySource[h.Site], func(other eval.Landing) bool {
			kind := other.Piece.Hole.Kind
			return (kind == shape.KindValue || kind == shape.KindPair) && (other.Sink.Use.Decodes() || other.Sink.Use.IsURLText())
		})
		if !isHandled && c.keepsValues(l.Sink.Site) {
			c.report(l.Sink.Site, "%s takes a query apart but nothing decodes the pieces, so %s; use url.ParseQuery", l.Sink.API,
				witness([]string{"a b"}, codec.GoQuery.Encode)).along(l).strictIf(h.Coding == shape.Unknown)
		}
	}
}

// keepsValues reports whether the function around a split at "=" uses the values, and neither decodes nor rejoins them.
func (c *checker) keepsValues(split shape.Site) bool {
	cursor, _ := c.Cursor(split)
	if stmt, ok := cursor.Parent().Node().(*ast.AssignStmt); ok && len(stmt.Lhs) == 3 && hint.Name(stmt.Lhs[1]) == "_" {
		return false
	}
	if index, ok := cursor.Parent().Node().(*ast.IndexExpr); ok && types.ExprString(index.Index) == "0" {
		return false
	}
	return !c.mentions(split, modelled(api.Join, api.Write)) && !c.callsNamed(split, hint.IsDecoder)
}
