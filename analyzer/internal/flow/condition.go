package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/cfg"
)

// branchOn ends a block with a condition, or with one value of a case.
func (b *builder) branchOn(e ast.Expr, otherwise *cfg.Block, yes, no *Block) {
	s, _ := b.switches[otherwise.Stmt].(*ast.SwitchStmt)
	if s == nil || s.Tag == nil || b.heads[s.Tag] == nil {
		b.branch(e, yes, no)
		return
	}
	test := b.emit(Compare, types.Typ[types.Bool], otherwise.Stmt, b.heads[s.Tag], b.expr(e))
	test.Index = int32(token.EQL)
	b.fork(test, yes, no)
}

// branch gives each operand of && and || blocks of its own, which go/cfg does not.
func (b *builder) branch(cond ast.Expr, yes, no *Block) {
	switch e := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			b.branch(e.X, no, yes)
			return
		}
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			rest := new(Block)
			if e.Op == token.LAND {
				b.branch(e.X, rest, no)
			} else {
				b.branch(e.X, yes, rest)
			}
			b.enter(rest)
			b.branch(e.Y, yes, no)
			return
		}
	}
	b.fork(b.expr(cond), yes, no)
}

func (b *builder) fork(test *Node, yes, no *Block) {
	from := b.block
	for i, to := range [2]*Block{yes, no} {
		b.enter(&Block{Preds: []*Block{from}, Test: test, Holds: i == 0})
		b.assume(test.Origin(), i == 0)
		b.jump(to)
	}
}

// assume records what follows for strings from a test having the given value.
func (b *builder) assume(test *Node, holds bool) {
	if test.Op != Compare {
		b.assumeOutcome(test, holds)
		return
	}
	x, y := test.Args[0], test.Args[1]
	switch op := token.Token(test.Index); {
	case isNumber(y, "0") && (op == token.LSS || op == token.GEQ), isNumber(y, "-1") && op != token.LSS && op != token.GEQ:
		// slices.Index(list, s) >= 0, strings.Index(s, sep) == -1
		b.assumeOutcome(x, holds == (op == token.GEQ || op == token.GTR || op == token.NEQ))
	case op != token.EQL && op != token.NEQ:
	case y.Op == Zero:
		// A nil error is success; any other nil is failure.
		isNil := holds == (op == token.EQL)
		b.block.failure = b.block.failure || IsError(x.Type) && !isNil
		if isNil == IsError(x.Type) {
			b.assumeOutcome(x, true)
		}
	case holds == (op == token.EQL):
		b.assumeEqual(x, y)
		b.assumeEqual(y, x)
	}
}

func isNumber(n *Node, digits string) bool {
	return n.Op == Const && n.Constant().Kind() == constant.Int && n.Constant().String() == digits
}

func (b *builder) assumeEqual(n, to *Node) {
	value := to.Constant()
	if value == nil || value.Kind() != constant.String {
		return
	}
	// That a field is empty matters only beside an assignment: if x.f != "" { x.f = escape(x.f) }
	if field, ok := n.Syntax.(*ast.SelectorExpr); ok && constant.StringVal(value) == "" && !b.assignedFields[b.info.Uses[field.Sel]] {
		return
	}
	b.narrow(n, Equal, to, 0)
	if n.Op == Call {
		b.assumeOutcome(n, true) // strings.ToLower(s) == "a"
	}
}

// assumeOutcome handles f(s), m[s], and a variable that holds a result of either.
func (b *builder) assumeOutcome(outcome *Node, passed bool) {
	test := outcome.Origin()
	if test.Op == Extract {
		test = test.Args[0]
	}
	op := Failed
	if passed {
		op = Passed
	}
	switch callee, _ := test.Object().(*types.Func); {
	case test.Op == Element && passed && test.Arg(1) != nil && IsBasic(outcome.Type, types.IsBoolean):
		b.narrow(test.Args[1], op, test, 1)
	case test.Op == Call && callee != nil && b.IsTest(callee):
		for i, arg := range test.Args {
			b.narrow(arg, op, test, i)
		}
	}
}

// narrow assigns to the place that operand was read from what is now known of its value.
func (b *builder) narrow(operand *Node, op Op, test *Node, index int) {
	place, _ := operand.Syntax.(ast.Expr)
	if address, ok := place.(*ast.UnaryExpr); ok && address.Op == token.AND {
		place = address.X
	}
	if t := b.info.TypeOf(place); !b.isPlace(place) || !IsString(t) && (op != Scanned || !IsString(ElementType(t))) {
		return
	}
	first := len(b.block.Nodes)
	now := b.expr(place)
	if now.Op != Read || now.Origin() == operand.Origin() { // it has not been assigned since
		narrowed := b.emit(op, now.Type, place, now, test)
		narrowed.Index = int32(index)
		b.assign(place, narrowed)
	}
	for _, n := range b.block.Nodes[first:] {
		n.IsAssumed = true
	}
}

// isPlace reports whether e is a variable or a field of one, so that reading it again does nothing.
func (b *builder) isPlace(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Ident:
		return b.local(b.info.Uses[e]) != nil
	case *ast.SelectorExpr:
		return b.info.Selections[e] != nil && b.isPlace(e.X)
	case *ast.StarExpr:
		return b.isPlace(e.X)
	}
	return false
}

// isPredicate reports whether the function gives a bool and has text to judge.
func (b *builder) isPredicate() bool {
	return IsBasic(b.results[0].object.Type(), types.IsBoolean) && slices.ContainsFunc(b.Inputs, isText)
}

func isText(n *Node) bool {
	return IsString(n.Type) || isPointer(n.Type) && IsString(ElementType(n.Type))
}

// returnVerdict follows a returned condition both ways, to see what each proves of the parameters.
func (b *builder) returnVerdict(cond ast.Expr) {
	ends := [2]*Block{new(Block), new(Block)}
	if value := b.info.Types[cond].Value; value == nil || value.Kind() != constant.Bool {
		b.branch(cond, ends[1], ends[0])
	} else if constant.BoolVal(value) {
		b.jump(ends[1])
	} else {
		b.jump(ends[0])
	}
	for i, end := range ends {
		if len(end.Preds) > 0 {
			b.enter(end)
			b.verdict(i == 1)
			b.returns = append(b.returns, b.block)
		}
	}
}

func (b *builder) verdict(passed bool) {
	if !slices.ContainsFunc(b.Inputs, isText) {
		return
	}
	inputs := make([]*Node, len(b.Inputs))
	for i, input := range b.Inputs {
		if !isText(input) {
			continue
		}
		if inputs[i] = b.read(b.local(input.Object()), nil); isPointer(inputs[i].Type) {
			inputs[i] = b.emit(Load, ElementType(input.Type), nil, inputs[i])
		}
	}
	if n := b.emit(Verdict, nil, nil, inputs...); passed {
		n.Index = 1
	}
}
