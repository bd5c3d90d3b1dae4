package eval

import (
	"go/ast"
	"slices"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/hint"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/codec"
)

// modelled returns the result of an API in the table, or nil if the table does not say.
func (p *Package) modelled(c Call, result int) *shape.Shape {
	row := c.Row
	if len(c.Args) < c.Sig.Params().Len()-1 {
		return nil // f(g()), or code that does not compile
	}
	switch row.Model {
	case api.Same:
		if arg := c.Arg(row.Arg); arg != nil && !carriesText(p.Info.TypeOf(arg)) {
			return p.trace(arg, 0)
		}
		return p.argument(c, row.Arg)
	case api.Rewrites:
		return p.argument(c, row.Arg).Apply(shape.Edit{Verb: shape.Rewrite})
	case api.Escapes, api.Decodes:
		return p.recoded(c)
	case api.Sprintf:
		return p.sprintf(c, row.Arg, shape.Formatting{})
	case api.Sprint:
		return p.sprint(c.Args)
	case api.Replace:
		return p.replaced(p.argument(c, 0), c.Arg(1), c.Arg(2))
	case api.Captures:
		// A hole stands for a list of its like, at any depth.
		return p.argument(c, 0).Apply(shape.Edit{Verb: shape.Slice}, shape.Edit{Verb: shape.Suspect})
	case api.NewReplacer:
		return p.argument(c, 0).Apply(anyElement)
	case api.Replacer:
		return p.replacedByPairs(c)
	case api.PathJoin, api.DiskJoin:
		return p.pathJoined(c)
	case api.LastSegment:
		return p.argument(c, 0).Apply(shape.Edit{Verb: shape.Piece, Old: "/"})
	case api.FileName:
		return p.argument(c, 0).Apply(shape.Edit{Verb: shape.Piece, Old: "/"}, shape.Edit{Verb: shape.NameFile})
	case api.ToSlash:
		return p.argument(c, 0).Apply(shape.Edit{Verb: shape.ToSlash})
	case api.EscapeHTML:
		return p.argument(c, 0).Apply(shape.Edit{Verb: shape.EscapeHTML})
	case api.PrintsURL:
		if p.isBarePath(c) {
			return shape.Of(shape.Traits{Kind: shape.KindPath, Coding: shape.Wire, Bytes: shape.URLBytes.Without("?#"), From: row.Name}, c.CallExpr)
		}
	case api.FormatTime:
		return p.formattedTime(c)
	case api.Join, api.Split, api.Cut, api.TrimPrefix:
		return p.separated(c, result)
	}
	if _, readsHeader := row.Take(api.Receiver); readsHeader {
		if name := p.headerName(c); api.IsURLHeader(name) {
			return shape.Of(shape.Traits{Kind: shape.KindURL, Coding: shape.Wire, Bytes: shape.AnyByte, From: "the " + name + " header", Request: true}, c.CallExpr)
		}
	}
	switch {
	case row.Gives == nil:
		return nil
	case result > 0:
		return shape.Doubtful(c.CallExpr)
	}
	return shape.Of(*row.Gives, c.CallExpr)
}

// recoded returns the result of an escaper or a decoder. A constant that it leaves alone stays one.
func (p *Package) recoded(c Call) *shape.Shape {
	h := shape.Hole{Traits: *c.Row.Gives, Site: c.CallExpr, Inner: p.argument(c, 0).Bounded()}
	if text, ok := h.Inner.Constant(); ok {
		if codec.RFC3986.Encode(text) == text {
			return h.Inner
		}
		h.Sample = text
	}
	if h.Inner.Weight() > shape.MaxWeight/2 {
		h.Inner = shape.Doubtful(c.CallExpr)
	}
	if inner := h.Inner.Sole(); inner != nil && c.Model() == api.Decodes {
		h.Kind, h.Request = inner.Kind, inner.Request
	}
	return shape.FromHole(h)
}

// separated returns the result of a function whose second argument is a separator.
func (p *Package) separated(c Call, result int) *shape.Shape {
	value := p.argument(c, 0)
	sep, ok := p.argument(c, 1).Constant()
	switch model := c.Model(); {
	case model == api.TrimPrefix && !ok:
		return value
	case model == api.TrimPrefix:
		return value.Apply(shape.Edit{Verb: shape.TrimPrefix, Old: sep})
	case !ok:
		return shape.Doubtful(c.CallExpr)
	case model == api.Join:
		return value.Apply(shape.Edit{Verb: shape.Join, New: sep})
	case model == api.Split:
		return shape.Repeat(shape.Item(value.Apply(shape.Edit{Verb: shape.Piece, Old: sep}), c.Args[0]))
	case result == 0:
		return value.Apply(shape.Edit{Verb: shape.Before, Old: sep})
	}
	return value.Apply(shape.Edit{Verb: shape.After, Old: sep})
}

func (p *Package) replaced(value *shape.Shape, old, replacement ast.Expr) *shape.Shape {
	if old == nil || replacement == nil {
		return shape.Doubtful(nil)
	}
	from, isFixed := p.Value(old).Constant()
	if to, ok := p.Value(replacement).Constant(); ok && isFixed && from != "" {
		return value.Apply(shape.Edit{Verb: shape.Replace, Old: from, New: to})
	}
	// A placeholder is filled in.
	var closing string
	if pieces := slices.Collect(p.Value(old).Leaves()); !isFixed && len(pieces) == 3 && pieces[2].Text != "" {
		from, closing, isFixed = pieces[0].Text, pieces[2].Text, true // "{" + name + "}"
	}
	if spliced, found := p.Expand(value).Splice(from, closing, p.Value(replacement), replacement); isFixed && found {
		return spliced
	}
	return value.Apply(shape.Edit{Verb: shape.Rewrite})
}

func (p *Package) replacedByPairs(c Call) *shape.Shape {
	value := p.argument(c, 0)
	if c.receiver != nil {
		source, _ := p.Source(c.receiver)
		if pairs, ok := p.Resolve(source); ok && pairs.Model() == api.NewReplacer && !pairs.Ellipsis.IsValid() {
			for i := 0; i+1 < len(pairs.Args); i += 2 {
				value = p.replaced(value, pairs.Args[i], pairs.Args[i+1])
			}
			return value
		}
		// Any of the replacer's texts may end up in the result.
		value = shape.Either(value, p.Value(c.receiver).Apply(shape.Edit{Verb: shape.Suspect}))
	}
	return value.Apply(shape.Edit{Verb: shape.Rewrite})
}

func (p *Package) pathJoined(c Call) *shape.Shape {
	form := shape.FormJoined
	if c.Model() == api.DiskJoin {
		form = shape.FormDiskJoined
	}
	return shape.Label(form, p.argument(c, 0).Apply(shape.Edit{Verb: shape.Join, New: "/"}), c.CallExpr)
}

// isBarePath reports whether the URL that a call prints is made right there with nothing but a Path,
// which is the idiom for escaping one.
func (p *Package) isBarePath(c Call) bool {
	if c.receiver == nil {
		return false
	}
	source, _ := p.Source(c.receiver)
	if address, ok := source.(*ast.UnaryExpr); ok {
		source = address.X
	}
	_, isLiteral := source.(*ast.CompositeLit)
	decl, ok := p.Declaration(c.Pos())
	if !ok || !isLiteral && hint.Name(source) != "new" {
		return false
	}
	beside := p.writesIn[decl.Node()]
	return len(beside) == 1 && beside[0].Row.Name == api.PathField
}
