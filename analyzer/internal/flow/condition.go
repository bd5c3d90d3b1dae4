package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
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
	case token.LSS, token.GEQ:
		b.assumeOutcome(e.X, holds == (e.Op == token.GEQ)) // slices.Index(list, x) >= 0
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
		if call, ok := e.(*ast.CallExpr); ok {
			b.assumeOutcome(call, true) // strings.ToLower(x) == "a"
		}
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

// assumeElementsTested records a loop that starts by rejecting some elements, or bytes, of what it ranges over.
func (b *builder) assumeElementsTested(loop *ast.RangeStmt) {
	if len(loop.Body.List) != 1 || loop.Value == nil {
		return
	}
	if test, ok := loop.Body.List[0].(*ast.IfStmt); ok && len(test.Body.List) > 0 {
		if _, rejects := test.Body.List[len(test.Body.List)-1].(*ast.ReturnStmt); rejects {
			b.define(loop.X, Def{Kind: Passed, Expr: loop.X})
		}
	}
}

// asIfs returns a switch without a tag as the if-else chain that it stands for, or nil.
func asIfs(s *ast.SwitchStmt) ast.Stmt {
	var chain ast.Stmt
	for i, clause := range slices.Backward(s.Body.List) {
		c := clause.(*ast.CaseClause)
		switch body := (&ast.BlockStmt{List: c.Body}); {
		case len(c.List) == 1:
			chain = &ast.IfStmt{Cond: c.List[0], Body: body, Else: chain}
		case c.List == nil && i == len(s.Body.List)-1:
			chain = body
		default:
			return nil
		}
	}
	return chain
}
