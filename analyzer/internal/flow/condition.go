package flow

import (
	"go/ast"
	"go/token"
	"go/types"
)

// assume records what follows for string variables from cond having the given value.
func (b *builder) assume(cond ast.Expr, holds bool) {
	switch e := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			b.assume(e.X, !holds)
		}
	case *ast.BinaryExpr:
		b.assumeBinary(e, holds)
	default:
		b.assumeOutcome(e, holds)
	}
}

func (b *builder) assumeBinary(e *ast.BinaryExpr, holds bool) {
	switch e.Op {
	case token.LAND, token.LOR:
		if holds == (e.Op == token.LAND) {
			b.assume(e.X, holds)
			b.assume(e.Y, holds)
			return
		}
		ways := b.fork(nil, func() { b.assume(e.X, holds) })
		b.merge(b.fork(ways, func() { b.assume(e.Y, holds) }))
	case token.EQL, token.NEQ:
		equal := holds == (e.Op == token.EQL)
		if b.info.Types[e.Y].IsNil() {
			// A nil error is success; any other nil is failure.
			if isError := types.Identical(b.info.TypeOf(e.X), types.Universe.Lookup("error").Type()); equal == isError {
				b.assumeOutcome(e.X, true)
			}
		} else if equal {
			b.assumeEqual(e.X, e.Y)
			b.assumeEqual(e.Y, e.X)
		}
	}
}

func (b *builder) assumeEqual(e, value ast.Expr) {
	if b.info.Types[value].Value != nil && b.isString(e) {
		b.define(e, Def{Kind: Equal, Expr: value})
	}
}

// assumeOutcome handles f(x), m[x], and a variable that holds the result of either.
func (b *builder) assumeOutcome(e ast.Expr, passed bool) {
	if def := b.uses[e].Origin(); def != nil && def.Kind == Assign {
		e = ast.Unparen(def.Expr)
	}
	var operands []ast.Expr
	switch e := e.(type) {
	case *ast.CallExpr:
		operands = e.Args
	case *ast.IndexExpr:
		operands = []ast.Expr{e.Index}
	}
	kind := Failed
	if passed {
		kind = Passed
	}
	for _, operand := range operands {
		if address, ok := operand.(*ast.UnaryExpr); ok && address.Op == token.AND {
			operand = address.X
		}
		// The place must still hold what was tested.
		if p, ok := b.placeOf(operand); ok && b.isString(operand) && b.isUnchanged(p, operand, e) {
			b.define(operand, Def{Kind: kind, Expr: e})
		}
	}
}

func (b *builder) isUnchanged(p place, use, test ast.Expr) bool {
	now, then := b.lookup(p).Origin(), b.uses[use].Origin()
	return now == then || then == nil && now.Kind == Entry || now != nil && now.Kind == Call && now.Expr == test
}

func (b *builder) assumeCase(tag ast.Expr, clause *ast.CaseClause) {
	var ways []branch
	for _, e := range clause.List {
		ways = b.fork(ways, func() {
			if tag == nil {
				b.assume(e, true)
			} else {
				b.assumeEqual(tag, e)
			}
		})
	}
	if len(ways) > 0 {
		b.merge(ways)
	}
}

func (b *builder) isString(e ast.Expr) bool {
	t := b.info.TypeOf(e)
	if t == nil {
		return false
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsString != 0
}
