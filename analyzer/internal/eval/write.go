package eval

import (
	"go/types"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

func (p *Package) seedWrite(w Write) {
	switch {
	case !carriesText(w.Var.Type()):
	case w.Row != nil:
		if use, ok := w.Row.Take(0); ok && !p.isOverridden(w) {
			value := p.stored(w).Bare()
			if isList(w.Var.Type()) {
				value = value.Apply(anyElement)
			} else if use.IsURLText() {
				value = shape.Append(shape.Empty, value, w.Value)
			}
			p.sink(value, Sink{Use: use, API: w.Row.Name, Site: w.Value}, p.schemeBeside(w))
		}
	case w.Var.Pkg() != p.Types && w.Var.IsField() && p.Info.Types[w.Value].Value == nil:
		for _, r := range p.Imported(w.Var).routes() {
			r.Stored = true
			p.walkImported(p.stored(w), r, w.Value, w.Cursor)
		}
	}
}

// Beside returns the writes to a field of the table that are in the same function as cursor.
func (p *Package) Beside(cursor inspector.Cursor, field string) []Write {
	var all []Write
	decl, _ := p.Declaration(cursor.Node().Pos())
	for _, w := range p.writesIn[decl.Node()] {
		if w.Row.Name == field {
			all = append(all, w)
		}
	}
	return all
}

// isOverridden reports whether a field only holds text until it is corrected, or moved to RawPath or Opaque.
func (p *Package) isOverridden(w Write) bool {
	for _, later := range p.Beside(w.Cursor, w.Row.Name) {
		if c, _ := p.Resolve(later.Value); c.Model() == api.Replace && later.Value.Pos() > w.Value.Pos() && p.Row(c.Arg(0)) == w.Row {
			return true
		}
	}
	if w.Row.Name != api.PathField {
		return false
	}
	for _, other := range append(p.Beside(w.Cursor, api.RawPath), p.Beside(w.Cursor, "URL.Opaque")...) {
		if p.Info.Types[other.Value].Value == nil && types.ExprString(other.Value) != types.ExprString(w.Value) {
			return true
		}
	}
	return false
}

// schemeBeside returns the scheme of the URL whose query w sets.
func (p *Package) schemeBeside(w Write) shape.Scheme {
	if w.Row.Name == api.RawQuery {
		if writes := p.Beside(w.Cursor, "URL.Scheme"); len(writes) == 1 {
			if name, ok := p.Constant(writes[0].Value); ok {
				return shape.SchemeNamed(name)
			}
		}
	}
	return shape.SchemeWeb
}
