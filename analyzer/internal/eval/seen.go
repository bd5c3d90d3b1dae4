package eval

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/hint"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// buildsText reports whether a call puts pieces together.
func (p *Package) buildsText(c Call) bool {
	switch c.Model() {
	case api.Sprintf, api.Sprint, api.Join, api.Replace, api.Replacer, api.PathJoin:
		return true
	case api.Fprintf:
		return len(c.Args) > 2 && api.IsType(p.Info.TypeOf(c.Args[0]), "net/http", "ResponseWriter")
	case api.Same:
		return c.Row.Arg == api.Receiver && c.receiver != nil && isBuffer(p.Info.TypeOf(c.receiver))
	}
	_, formats := FormatIndex(c.Sig)
	return formats && c.Row == nil && c.Sig.Results().Len() == 1 && IsString(c.Sig.Results().At(0).Type())
}

// seedText walks text that no API is seen to take, if it shows by itself that it is a URL.
func (p *Package) seedText(cursor inspector.Cursor) {
	if p.isTaken(cursor) {
		return
	}
	value := p.built(cursor.Node())
	if !value.HasText("/?&:*") {
		return
	}
	// What comes later may show that the start was a URL too.
	from := shape.Place{State: shape.State{Parts: shape.Start}}
	if end := p.prober.Walk(Sink{}, value, from); !end.Embedded {
		from.State.Evidence = end.Evidence
	}
	p.walk(value, from, Sink{Site: cursor.Node()}, false)
}

func (p *Package) built(n ast.Node) *shape.Shape {
	if stmt, ok := n.(*ast.AssignStmt); ok {
		if def := p.graph(stmt).After(stmt); def != nil {
			return p.defined(def)
		}
		return shape.Append(hinted(shape.Any(stmt.Lhs[0]), hint.Name(stmt.Lhs[0])), p.Value(stmt.Rhs[0]), stmt.Rhs[0])
	}
	if c, ok := p.Resolve(n.(ast.Expr)); ok && c.Model() == api.Fprintf {
		return p.output(c)
	}
	return p.Value(n.(ast.Expr))
}

// isTaken reports whether the text at cursor goes straight to something that says what it is:
// a sink, a larger string, a comparison, an error or a log.
func (p *Package) isTaken(cursor inspector.Cursor) bool {
	for {
		parent := cursor.Parent()
		switch n := parent.Node().(type) {
		case *ast.ParenExpr:
		case *ast.BinaryExpr:
			return true
		case *ast.KeyValueExpr:
			return p.takesURLText(n.Key)
		case *ast.AssignStmt:
			return len(n.Lhs) == 1 && p.takesURLText(n.Lhs[0])
		case *ast.CallExpr:
			if !p.Info.Types[n.Fun].IsType() {
				return p.isTakenBy(n, cursor.Node())
			}
		default:
			return false
		}
		cursor = parent
	}
}

func (p *Package) takesURLText(field ast.Expr) bool {
	row := p.Row(field)
	return row != nil && len(row.Takes) > 0 && (row.Takes[0].Use.IsURLText() || row.Takes[0].Use == api.Path)
}

func (p *Package) isTakenBy(call *ast.CallExpr, arg ast.Node) bool {
	c, _ := p.Resolve(call)
	if c.Row == nil {
		return hint.IsMessage(hint.Name(call.Fun))
	}
	index := slices.IndexFunc(call.Args, func(e ast.Expr) bool { return e == arg })
	if use, ok := c.Row.Take(index); ok {
		return use.IsURLText() && use != api.Body || use == api.Format || use == api.Path
	}
	model := c.Model()
	return c.Row.IsNotURL || model >= api.Validates && model <= api.EqualFold || model == api.Fixed && hint.IsMessage(c.Row.Name) ||
		index > 0 && (model == api.TrimPrefix || model == api.Same)
}
