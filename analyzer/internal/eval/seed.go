package eval

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// seed walks every sink that indexFiles found.
func (p *Package) seed(f *found) {
	for _, c := range f.calls {
		if c.Row != nil {
			p.seedAPI(c, f)
		} else if c.function == nil {
			p.seedImported(c)
			p.seedByMethod(c)
		}
		if p.buildsText(c) {
			p.seedText(c.Cursor)
		}
	}
	for _, w := range f.writes {
		p.seedWrite(w)
	}
	for _, value := range f.formMaps {
		p.sink(p.Value(value).Apply(anyElement), Sink{Use: api.Text, API: "url.Values", Site: value}, shape.SchemeWeb)
	}
	for _, cursor := range f.texts {
		p.seedText(cursor)
	}
}

// start returns the state in which an API starts to read.
func start(use api.Use) shape.State {
	known := shape.State{Evidence: shape.Sure, Known: true, Hinted: true}
	switch use {
	case api.URL, api.Request, api.Reference:
		known.Parts = shape.Start
	case api.Elements:
		known.Parts, known.Prev = shape.Path, '/'
	case api.Host:
		known.Parts, known.Prev = shape.Authority, '/'
	case api.Query:
		known.Parts = shape.Key
	case api.Connection:
		return shape.State{Parts: shape.Start, Scheme: shape.SchemeService, Evidence: shape.Weak}
	case api.Body:
		return shape.State{Parts: shape.Body}
	default:
		return shape.State{Parts: shape.Verbatim}
	}
	return known
}

func (p *Package) sink(value *shape.Shape, sink Sink, scheme shape.Scheme) {
	from := start(sink.Use)
	from.Scheme = max(from.Scheme, scheme)
	p.walk(value, shape.Place{State: from}, sink, value.Sole() != nil)
}

func (p *Package) seedAPI(c Call, f *found) {
	for _, param := range c.Row.Takes {
		use, ok := param.Use, param.Index != api.Receiver
		if use == api.Header && ok {
			use, ok = api.URL, api.IsURLHeader(p.headerName(c))
		}
		if contentType, _ := p.Constant(c.Arg(max(param.Index-1, 0))); use == api.Body && strings.HasPrefix(contentType, "text/") {
			continue
		}
		if arg := c.Arg(param.Index); ok && arg != nil && (use != api.Format || p.Info.Types[arg].Value == nil) {
			p.seedArgument(c, param.Index, use)
		}
	}
	switch model := c.Model(); {
	case (model == api.Split || model == api.Cut || model == api.Index) && len(c.Args) > 1:
		sep, _ := p.Constant(c.Args[1])
		if use, ok := splits[sep]; ok && (model != api.Index || use == api.SplitPair) {
			p.seedArgument(c, 0, use)
		}
	case model == api.TrimPrefix && len(c.Args) > 1:
		if key, _ := p.Constant(c.Args[1]); strings.HasSuffix(key, "=") {
			p.seedArgument(c, 0, api.SplitPair)
		}
	case f.hasSigner && model >= api.Write && model <= api.Fprint && c.Arg(c.Row.Arg) != nil:
		isSigner := func(h *shape.Hole) bool { return h.Kind == shape.KindSigner }
		if writer := c.Arg(c.Row.Arg); types.IsInterface(p.Info.TypeOf(writer)) && p.Expand(p.Value(writer)).Find(isSigner) != nil {
			p.sink(p.output(c), Sink{Use: api.Signed, API: c.Row.Name, Site: c.CallExpr}, shape.SchemeWeb)
		}
	}
}

var splits = map[string]api.Use{"&": api.SplitPairs, "=": api.SplitPair, "/": api.SplitPath}

func (p *Package) seedArgument(c Call, index int, use api.Use) {
	sink := Sink{Use: use, API: c.Row.Name, Site: c.CallExpr}
	if use.Escapes() || use.Decodes() {
		sink.Optional = p.isOptional(c.Cursor)
	}
	switch arg := c.Args[index]; {
	case c.Model() == api.Sprintf && use != api.Format:
		p.sink(p.sprintf(c, index, shape.Formatting{}), sink, shape.SchemeWeb)
	case c.isRest(index) && use == api.Elements:
		p.sink(p.argument(c, index).Apply(shape.Edit{Verb: shape.Join, New: "/"}), sink, shape.SchemeWeb)
	case c.isRest(index) || isList(p.Info.TypeOf(arg)):
		p.sink(p.argument(c, index).Apply(anyElement), sink, shape.SchemeWeb)
	case use.IsURLText():
		p.sink(shape.Append(shape.Empty, p.argument(c, index), arg), sink, shape.SchemeWeb)
	default:
		p.sink(p.argument(c, index), sink, shape.SchemeWeb)
	}
}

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
