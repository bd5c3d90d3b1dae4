package eval

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// seedImported walks the arguments that a function of another package puts in a URL.
func (p *Package) seedImported(c Call) {
	if c.callee == nil || c.callee.Pkg() == p.Types || !p.passesText(c) {
		return
	}
	for _, r := range p.Imported(c.callee).routes() {
		if arg := c.Arg(r.Index); arg != nil && (r.Use != api.Format || p.Info.Types[arg].Value == nil) {
			p.walkImported(p.passed(c, r.Index, r.Formats), r, c.CallExpr, c.Cursor)
		}
	}
}

// passesText reports whether a call has an argument worth asking about: asking makes a driver analyse the callee's package.
func (p *Package) passesText(c Call) bool {
	for _, arg := range c.Args {
		if text, isConstant := p.Constant(arg); isConstant {
			if shape.BytesOf(text).HasAny("/?%&") && !shape.BytesOf(text).HasAny(" \n") {
				return true
			}
		} else if carriesText(p.Info.TypeOf(arg)) {
			return true
		}
	}
	return false
}

func (p *Package) walkImported(value *shape.Shape, r StoredRoute, site ast.Node, cursor inspector.Cursor) {
	value = value.Apply(r.Edits...)
	if r.IsOperand {
		value = shape.Label(shape.FormOperand, value, shape.Elsewhere)
	}
	sink := Sink{Use: r.Use, API: r.API, Site: site, Foreign: true, Stored: r.Stored, Optional: r.Optional || !r.Use.IsURLText() && p.isOptional(cursor)}
	p.walk(value, shape.Place{State: r.State, Ahead: r.Ahead}, sink, !r.Optional && value.Sole() != nil)
}

// seedByMethod takes the string after an HTTP method for a URL, in a call whose callee is out of sight.
func (p *Package) seedByMethod(c Call) {
	for i, arg := range c.Args[:max(len(c.Args)-1, 0)] {
		method, _ := p.Constant(arg)
		if !api.IsMethod(method) || !IsString(p.Info.TypeOf(c.Args[i+1])) || slices.ContainsFunc(c.Args, p.isHandler) {
			continue
		}
		_, isVariable := c.callee.(*types.Var)
		if isVariable || isAbstract(c.callee) && len(p.implementations(c.callee.(*types.Func)))+len(p.Imported(c.callee).routes()) == 0 {
			p.sink(shape.Append(shape.Empty, p.Value(c.Args[i+1]), c.Args[i+1]), Sink{Use: api.Reference, Site: c.CallExpr}, shape.SchemeWeb)
		}
	}
}

// isHandler reports whether an argument shows that a call registers a route.
func (p *Package) isHandler(arg ast.Expr) bool {
	t := p.Info.TypeOf(arg)
	if t == nil {
		return false
	}
	_, isFunc := t.Underlying().(*types.Signature)
	return isFunc || api.IsType(t, "net/http", "Handler")
}
