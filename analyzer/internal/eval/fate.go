package eval

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/hint"
)

// A Fate is what a function does with some text.
type Fate uint8

// The fates.
const (
	Leaves   Fate = iota // it is returned, stored, or passed to code that the table does not know
	Sent                 // an API takes it as a URL or a part of one
	Logged               // it goes into a log or an error
	Misc                 // it is a plain path, a key, a file name, a pattern or the input of a hash, or is compared
	Edited               // parts of it are replaced
	Extended             // it goes into a larger string
	held                 // it is assigned to a variable
)

// maxFates bounds the uses that Fates follows. Past it, the text is taken to leave.
const maxFates = 32

// Fates yields what finally becomes of the text at cursor, through larger strings and local variables.
func (p *Package) Fates(cursor inspector.Cursor) iter.Seq[Fate] {
	return func(yield func(Fate) bool) {
		queue := []inspector.Cursor{cursor}
		for i := 0; i < len(queue); i++ {
			at := outsideConversions(p.Info, queue[i])
			var next []inspector.Cursor
			fate := p.fateAt(at)
			switch fate {
			case Extended:
				next = append(next, at.Parent())
			case held:
				next, fate = p.laterUses(at), Leaves
			}
			for _, use := range next {
				if len(queue) >= maxFates {
					yield(Leaves)
					return
				}
				if !slices.Contains(queue, use) {
					queue = append(queue, use)
				}
			}
			if len(next) == 0 && !yield(fate) {
				return
			}
		}
	}
}

func outsideConversions(info *types.Info, cursor inspector.Cursor) inspector.Cursor {
	for {
		call, isCall := cursor.Parent().Node().(*ast.CallExpr)
		if _, isParen := cursor.Parent().Node().(*ast.ParenExpr); !isParen && (!isCall || !info.Types[call.Fun].IsType()) {
			return cursor
		}
		cursor = cursor.Parent()
	}
}

// fateAt returns what the syntax around an expression, or the statement "x += y", does with its text.
func (p *Package) fateAt(cursor inspector.Cursor) Fate {
	if _, isAppend := cursor.Node().(*ast.AssignStmt); isAppend {
		return held
	}
	cursor = outsideConversions(p.Info, cursor)
	switch parent := cursor.Parent().Node().(type) {
	case *ast.BinaryExpr:
		if parent.Op == token.ADD {
			return Extended
		}
		return Misc
	case *ast.IndexExpr:
		if parent.Index == cursor.Node() {
			return Misc
		}
	case *ast.KeyValueExpr:
		return p.fateInField(parent.Key)
	case *ast.AssignStmt:
		if _, isName := parent.Lhs[0].(*ast.Ident); isName && len(parent.Lhs) == 1 {
			return held
		}
		return p.fateInField(parent.Lhs[0])
	case *ast.CallExpr:
		return p.fateInCall(parent, cursor.Node())
	case *ast.ReturnStmt:
		decl, _ := p.Declaration(parent.Pos())
		if fn, ok := decl.Node().(*ast.FuncDecl); ok && fn.Recv != nil && fn.Name.Name == "Error" {
			return Logged
		} else if ok && hint.IsKey(fn.Name.Name) {
			return Misc
		}
	}
	return Leaves
}

func (p *Package) fateInField(field ast.Expr) Fate {
	switch row := p.Row(field); {
	case row == nil || len(row.Takes) == 0:
	case row.Takes[0].Use.IsURLText():
		return Sent
	case row.Name == api.PathField || row.Name == "URL.Fragment":
		return Misc
	}
	return Leaves
}

func (p *Package) fateInCall(call *ast.CallExpr, arg ast.Node) Fate {
	c, _ := p.Resolve(call)
	index := slices.IndexFunc(call.Args, func(e ast.Expr) bool { return e == arg })
	if c.Row == nil {
		if hint.IsMessage(hint.Name(call.Fun)) || c.callee != nil && c.callee.Pkg() != nil && hint.IsLogger(c.callee.Pkg().Name()) {
			return Logged
		}
		return Leaves
	}
	use, isTaken := c.Row.Take(index)
	switch model := c.Model(); {
	case isTaken && use.IsURLText() && use != api.Body:
		return Sent
	case isTaken && use == api.Format, model == api.Fixed && hint.IsMessage(c.Row.Name):
		return Logged
	case c.Row.IsNotURL, isTaken && use == api.Path, model == api.DiskJoin, model >= api.Validates && model <= api.EqualFold,
		index > 0 && (model == api.TrimPrefix || model == api.Same):
		return Misc
	case index == 0 && (model == api.Replace || model == api.Replacer):
		return Edited
	}
	return Leaves
}

// laterUses returns the uses of the local variable that the text at cursor is assigned to.
func (p *Package) laterUses(cursor inspector.Cursor) []inspector.Cursor {
	stmt, ok := cursor.Node().(*ast.AssignStmt)
	if !ok {
		stmt = cursor.Parent().Node().(*ast.AssignStmt)
	}
	v, _ := p.objectOf(stmt.Lhs[0]).(*types.Var)
	if v == nil || v.Kind() != types.LocalVar && v.Kind() != types.ParamVar {
		return nil
	}
	uses := p.UsesOf(v)
	first, _ := slices.BinarySearchFunc(uses, stmt.End(), func(use inspector.Cursor, pos token.Pos) int { return int(use.Node().Pos() - pos) })
	return uses[first:]
}

// UsesOf returns the uses of a local variable or parameter, in order.
func (p *Package) UsesOf(v types.Object) []inspector.Cursor {
	p.mapDeclaration(v.Pos())
	return p.uses[v]
}
