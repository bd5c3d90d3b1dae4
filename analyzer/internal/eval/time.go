package eval

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"time"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// formattedTime formats a sample time east of Greenwich, unless the time is known to be in UTC.
func (p *Package) formattedTime(c Call) *shape.Shape {
	layout, ok := p.argument(c, 0).Constant()
	if !ok || c.receiver == nil || strings.ContainsAny(layout, "+%") {
		return shape.Doubtful(c.CallExpr) // a layout with "+" or "%" is written for a URL
	}
	zone := time.FixedZone("CEST", 2*60*60)
	if budget := maxTimeSources; p.isUTC(c.receiver, &budget) {
		zone = time.UTC
	}
	sample := time.Date(2024, time.May, 16, 7, 8, 9, 0, zone).Format(layout)
	return shape.Of(shape.Traits{Coding: shape.Plain, Bytes: shape.Digits.With(sample), Sample: sample, From: c.Row.Name}, c.CallExpr)
}

// maxTimeSources bounds the expressions that are searched for one time's zone.
const maxTimeSources = 64

func (p *Package) isUTC(e ast.Expr, budget *int) bool {
	if *budget--; e == nil || *budget < 0 {
		return false
	}
	source, _ := p.Source(e)
	c, _ := p.Resolve(source)
	switch c.Model() {
	case api.InUTC:
		return true
	case api.InZone:
		row := p.Row(c.Arg(c.Row.Arg))
		return row != nil && row.Model == api.InUTC
	case api.ParsesTime:
		layout, ok := p.Constant(c.Arg(0))
		return ok && !strings.Contains(layout, "07") && !strings.Contains(layout, "MST")
	}
	origins := p.timeOrigins(source, c)
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(origin ast.Expr) bool { return !p.isUTC(origin, budget) })
}

// timeOrigins returns the times whose zone e has, or nil if some are out of sight.
func (p *Package) timeOrigins(e ast.Expr, c Call) (origins []ast.Expr) {
	v, _ := p.objectOf(e).(*types.Var)
	switch s := p.slotOf[v]; {
	case c.Model() == api.Same:
		return []ast.Expr{c.receiver}
	case c.function != nil:
		for cursor := range c.function.cursor.Preorder((*ast.ReturnStmt)(nil)) {
			if results := cursor.Node().(*ast.ReturnStmt).Results; len(results) > 0 {
				origins = append(origins, results[0])
			}
		}
	case s != nil && s.function != nil && !p.isOpen(s.function):
		for _, call := range s.function.calls {
			origins = append(origins, call.Arg(s.index))
		}
	case v != nil && !v.Exported():
		for _, w := range p.writes[v] {
			origins = append(origins, w.Value)
		}
	}
	return origins
}
