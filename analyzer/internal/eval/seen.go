package eval

import (
	"go/ast"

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
	if fate := p.fateAt(cursor); fate != Leaves && fate != held {
		return // a sink or a larger string sees to it, or it is no URL
	}
	value := p.built(cursor.Node())
	if !value.HasText("/?&:;") || !p.mayBeURL(cursor) {
		return
	}
	if value.HasText("&") && value.HasText("=") && p.isNamedQuery(cursor) {
		p.walk(value, shape.Place{State: shape.State{Parts: shape.Body}}, Sink{Site: cursor.Node()}, false)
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

// mayBeURL reports whether anything is done with the text at cursor that could be done with a finished URL.
func (p *Package) mayBeURL(cursor inspector.Cursor) bool {
	for fate := range p.Fates(cursor) {
		if fate == Leaves || fate == Sent {
			return true
		}
	}
	return false
}

// isNamedQuery reports whether the function that builds some text is named for a query, so that "a=1&b=2" needs no "?".
func (p *Package) isNamedQuery(cursor inspector.Cursor) bool {
	decl, _ := p.Declaration(cursor.Node().Pos())
	fn, ok := decl.Node().(*ast.FuncDecl)
	return ok && hint.IsQuery(fn.Name.Name)
}
