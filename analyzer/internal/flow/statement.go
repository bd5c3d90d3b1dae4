package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A target is a statement that break or continue can leave.
type target struct {
	label            string
	isLoop           bool
	mark             int
	breaks, restarts []branch
}

func (b *builder) function(signature *ast.FuncType, body *ast.BlockStmt) {
	if body == nil {
		return
	}
	named, targets := b.named, b.targets
	b.named, b.targets = nil, nil
	for _, field := range signature.Params.List {
		for _, name := range field.Names {
			b.define(name, Def{Kind: Entry})
		}
	}
	if signature.Results != nil {
		for _, field := range signature.Results.List {
			for _, name := range field.Names {
				b.define(name, Def{Kind: Zero})
				b.named = append(b.named, name)
			}
		}
	}
	b.block(body.List)
	b.named, b.targets = named, targets
}

func (b *builder) block(list []ast.Stmt) {
	for _, stmt := range list {
		b.stmt(stmt, "")
	}
}

func (b *builder) stmt(stmt ast.Stmt, label string) {
	switch s := stmt.(type) {
	case nil:
	case *ast.BlockStmt:
		b.block(s.List)
	case *ast.LabeledStmt:
		b.dead = false // a goto may lead here
		b.stmt(s.Stmt, s.Label.Name)
	case *ast.AssignStmt:
		b.assignStmt(s)
	case *ast.IfStmt:
		b.stmt(s.Init, "")
		b.expr(s.Cond)
		ways := b.fork(nil, func() { b.assume(s.Cond, true); b.block(s.Body.List) })
		b.merge(b.fork(ways, func() { b.assume(s.Cond, false); b.stmt(s.Else, "") }))
	case *ast.ForStmt:
		b.stmt(s.Init, "")
		b.loop(s, label, func() { b.expr(s.Cond); b.block(s.Body.List); b.stmt(s.Post, "") })
	case *ast.RangeStmt:
		b.expr(s.X)
		b.loop(s, label, func() {
			b.define(s.Key, Def{Kind: RangeKey, Expr: s.X})
			b.define(s.Value, Def{Kind: RangeValue, Expr: s.X})
			b.block(s.Body.List)
		})
		b.assumeElementsTested(s)
	case *ast.SwitchStmt:
		b.switchStmt(s, label)
	case *ast.TypeSwitchStmt:
		b.typeSwitch(s, label)
	case *ast.SelectStmt:
		b.clauses(s.Body, label, nil)
	case *ast.BranchStmt:
		b.jump(s)
	case *ast.ReturnStmt:
		b.returnStmt(s)
	case *ast.ExprStmt:
		b.expr(s.X)
		b.dead = b.dead || neverReturns(s.X)
	default:
		b.expr(s)
	}
}

func (b *builder) returnStmt(s *ast.ReturnStmt) {
	b.expr(s)
	if len(s.Results) == 0 {
		for _, name := range b.named {
			p, _ := b.placeOf(name)
			b.results[s] = append(b.results[s], b.valueOf(p, name))
		}
	}
	b.dead = true
}

func neverReturns(e ast.Expr) bool {
	call, ok := e.(*ast.CallExpr)
	if !ok {
		return false
	}
	switch fun := call.Fun.(type) {
	case *ast.Ident:
		return fun.Name == "panic"
	case *ast.SelectorExpr:
		return slices.Contains([]string{"Exit", "Fatal", "Fatalf", "Fatalln", "Panic", "Panicf"}, fun.Sel.Name)
	}
	return false
}

func (b *builder) assignStmt(s *ast.AssignStmt) {
	for _, e := range s.Rhs {
		b.expr(e)
	}
	for _, e := range s.Lhs {
		b.expr(e)
	}
	if s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
		b.assign(s.Lhs, s.Rhs)
	} else {
		b.appends[s] = b.define(s.Lhs[0], Def{Kind: Append, Expr: s.Rhs[0]})
	}
}

func (b *builder) assign(places, values []ast.Expr) {
	for i, e := range places {
		def := Def{Kind: Assign, Index: -1}
		switch {
		case len(values) == 0:
			def.Kind = Zero
		case len(values) == len(places):
			def.Expr = values[i]
		default:
			def.Expr, def.Index = values[0], i
		}
		if index, ok := ast.Unparen(e).(*ast.IndexExpr); ok {
			def.Kind, def.Key, e = Element, index.Index, index.X
		}
		b.define(e, def)
	}
}

// expr records the uses in n, and the definitions that its calls and function literals make.
func (b *builder) expr(n ast.Node) {
	if n == nil {
		return
	}
	ast.Inspect(n, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			b.use(n)
		case *ast.SelectorExpr:
			b.use(n)
			b.expr(n.X)
			return false
		case *ast.ValueSpec:
			names := make([]ast.Expr, len(n.Names))
			for i, name := range n.Names {
				names[i] = name
			}
			for _, value := range n.Values {
				b.expr(value)
			}
			b.assign(names, n.Values)
			return false
		case *ast.CallExpr:
			b.expr(n.Fun)
			for _, arg := range n.Args {
				b.expr(arg)
			}
			for _, e := range b.writtenBy(n) {
				b.define(e, Def{Kind: Call, Expr: n})
			}
			return false
		case *ast.FuncLit:
			// It may run here, later or never; "here or never" is the nearest that is simple.
			dead := b.dead
			b.merge(b.fork([]branch{nil}, func() { b.function(n.Type, n.Body); b.dead = dead }))
			return false
		}
		return true
	})
}

func (b *builder) use(e ast.Expr) {
	if p, ok := b.placeOf(e); ok {
		if def := b.lookup(p); def != nil {
			b.uses[e] = def
		}
	}
}

// writtenBy returns the places that a call may change.
func (b *builder) writtenBy(call *ast.CallExpr) []ast.Expr {
	var places []ast.Expr
	if method, ok := call.Fun.(*ast.SelectorExpr); ok && b.isBuffer(b.info.TypeOf(method.X)) {
		places = append(places, method.X)
	}
	for _, arg := range call.Args {
		if address, ok := arg.(*ast.UnaryExpr); ok && address.Op == token.AND {
			places = append(places, address.X)
		} else if name, ok := arg.(*ast.Ident); ok && b.isBuffer(b.info.TypeOf(name)) {
			places = append(places, arg)
		}
	}
	return places
}

func (b *builder) loop(stmt ast.Stmt, label string, turn func()) {
	var heads []change
	seen := map[place]bool{}
	for _, e := range b.changedIn(stmt) {
		if p, ok := b.placeOf(e); ok && !seen[p] && (p.root.Pos() < stmt.Pos() || p.root.Pos() > stmt.End()) {
			seen[p] = true
			heads = append(heads, change{p, b.define(e, Def{Kind: Loop})})
		}
	}
	t := &target{label: label, isLoop: true, mark: len(b.trail)}
	b.targets = append(b.targets, t)
	turns := b.fork(nil, turn)
	b.targets = b.targets[:len(b.targets)-1]
	if turns = append(turns, t.restarts...); len(turns) > 0 {
		b.fork(nil, func() {
			b.merge(turns)
			for _, head := range heads {
				if def := b.current[head.place]; def != head.def {
					head.def.Other = def
				}
			}
		})
	}
	b.merge(append(t.breaks, nil))
}

func (b *builder) changedIn(stmt ast.Stmt) []ast.Expr {
	var places []ast.Expr
	for n := range ast.Preorder(stmt) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, e := range n.Lhs {
				if index, ok := e.(*ast.IndexExpr); ok {
					e = index.X
				}
				places = append(places, e)
			}
		case *ast.CallExpr:
			places = append(places, b.writtenBy(n)...)
		}
	}
	return places
}

func (b *builder) switchStmt(s *ast.SwitchStmt, label string) {
	b.stmt(s.Init, "")
	b.expr(s.Tag)
	body := s.Body
	// Each case also knows that those before it failed.
	if chain := asIfs(s); s.Tag == nil && chain != nil && len(body.List) <= maxChain {
		body = &ast.BlockStmt{List: []ast.Stmt{&ast.CaseClause{Body: []ast.Stmt{chain}}}}
	}
	b.clauses(body, label, func(c *ast.CaseClause) { b.assumeCase(s.Tag, c) })
}

// maxChain bounds the cases that are read as nested ifs, whose merges take quadratic time.
const maxChain = 16

func (b *builder) typeSwitch(s *ast.TypeSwitchStmt, label string) {
	b.stmt(s.Init, "")
	b.expr(s.Assign)
	b.clauses(s.Body, label, func(c *ast.CaseClause) {
		assign, named := s.Assign.(*ast.AssignStmt)
		if v, ok := b.info.Implicits[c].(*types.Var); ok && named {
			b.set(place{root: v}, &Def{Kind: Assign, Place: assign.Lhs[0], Expr: assign.Rhs[0].(*ast.TypeAssertExpr).X, Index: -1})
		}
	})
}

func (b *builder) clauses(body *ast.BlockStmt, label string, enter func(*ast.CaseClause)) {
	t := &target{label: label, mark: len(b.trail)}
	b.targets = append(b.targets, t)
	var ways []branch
	exhaustive := enter == nil
	for _, clause := range body.List {
		ways = b.fork(ways, func() {
			switch c := clause.(type) {
			case *ast.CaseClause:
				exhaustive = exhaustive || c.List == nil
				for _, e := range c.List {
					b.expr(e)
				}
				enter(c)
				b.block(c.Body)
			case *ast.CommClause:
				b.stmt(c.Comm, "")
				b.block(c.Body)
			}
		})
	}
	b.targets = b.targets[:len(b.targets)-1]
	if !exhaustive {
		ways = append(ways, nil)
	}
	b.merge(append(ways, t.breaks...))
}

// jump follows break and continue. A goto or fallthrough is taken to lead to the next statement.
func (b *builder) jump(s *ast.BranchStmt) {
	if b.dead || s.Tok != token.BREAK && s.Tok != token.CONTINUE {
		return
	}
	for _, t := range slices.Backward(b.targets) {
		if s.Label != nil && s.Label.Name != t.label || s.Tok == token.CONTINUE && !t.isLoop {
			continue
		}
		if s.Tok == token.BREAK {
			t.breaks = append(t.breaks, b.since(t.mark))
		} else {
			t.restarts = append(t.restarts, b.since(t.mark))
		}
		break
	}
	b.dead = true
}
