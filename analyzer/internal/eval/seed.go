package eval

import (
	"go/types"
	"strings"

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
