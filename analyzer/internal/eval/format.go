package eval

import (
	"go/ast"
	"iter"
	"strconv"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// A Directive is one verb of a format, with its flags.
type Directive struct {
	Start, End int
	Verb       byte // 0 if the format ends first
	Arg        int  // the argument it prints, or -1 for "%%"
}

// Directives yields the directives of a format, the first of which takes argument number next.
func Directives(format string, next int) iter.Seq[Directive] {
	return func(yield func(Directive) bool) {
		for i := 0; i < len(format); i++ {
			if format[i] != '%' {
				continue
			}
			d := Directive{Start: i, Arg: -1}
			for i++; i < len(format) && strings.IndexByte("+-# 0123456789.*[", format[i]) >= 0; i++ {
				if format[i] == '*' {
					next++
				} else if index, _, ok := strings.Cut(format[i+1:], "]"); ok && format[i] == '[' {
					n, _ := strconv.Atoi(index)
					next = max(n-1, 0)
					i += len(index) + 1
				}
			}
			if d.End = min(i+1, len(format)); i < len(format) {
				d.Verb = format[i]
			}
			if d.Verb != '%' && d.Verb != 0 {
				d.Arg = next
				next++
			}
			if !yield(d) {
				return
			}
		}
	}
}

// sprintf returns the text that a call makes of its format argument and those after it.
func (p *Package) sprintf(c Call, index int, how shape.Formatting) *shape.Shape {
	format := p.argument(c, index).Bounded()
	f := formatter{p: p, call: c, first: index + 1, how: how}
	if c.Ellipsis.IsValid() {
		if wrapped := p.forwarded(format, p.argument(c, index+1), how); wrapped != nil {
			return wrapped
		}
		f.list = p.argument(c, index+1)
	}
	if format.HasText("%") {
		// base + "/%s": the base has no verbs if the constants account for every argument.
		if text, used := f.fill(format, 0); used >= len(c.Args)-f.first || f.list != nil {
			return text
		}
	}
	if format = p.Expand(format); len(c.Args) > f.first && !format.HasText("%") {
		return shape.Doubtful(c.CallExpr)
	}
	text, _ := f.fill(format, 0)
	return text
}

// forwarded returns the text of Sprintf(prefix+format, args...) in a wrapper of Sprintf, or nil.
func (p *Package) forwarded(format, args *shape.Shape, how shape.Formatting) *shape.Shape {
	how.IsFormat = true
	if h := args.Find(func(h *shape.Hole) bool { return h.Coding.IsEscaped() }); h != nil {
		how.Args, how.From = h.Coding, h.From
	} else if rest := args.Sole(); rest == nil || rest.Slot == 0 || len(rest.Edits) > 0 {
		return nil
	}
	isFormat := func(h *shape.Hole) bool {
		if h.Slot == 0 || p.slots[h.Slot-1].function == nil {
			return false
		}
		sig := p.slots[h.Slot-1].function.sig
		return sig.Variadic() && p.slots[h.Slot-1].index == sig.Params().Len()-2
	}
	if format.Find(isFormat) == nil {
		return nil
	}
	return format.MapHoles(func(h *shape.Hole) {
		if isFormat(h) {
			h.Formats = how
		}
	})
}

type formatter struct {
	p     *Package
	call  Call
	how   shape.Formatting
	first int          // the call's first argument after the format
	list  *shape.Shape // the arguments, if they are given as a slice
}

// fill returns format with its verbs replaced, and the number of the next argument.
func (f formatter) fill(format *shape.Shape, next int) (*shape.Shape, int) {
	switch format.Form {
	case shape.FormText:
		return f.fillText(format, next)
	case shape.FormHole:
		return format, next
	case shape.FormConcat:
		a, middle := f.fill(format.A, next)
		b, end := f.fill(format.B, middle)
		return shape.Concat(a, b), end
	case shape.FormEither:
		a, endA := f.fill(format.A, next)
		b, endB := f.fill(format.B, next)
		return shape.Either(a, b), max(endA, endB)
	}
	if !format.HasText("%") {
		return format, next
	}
	return f.fill(format.A, next)
}

func (f formatter) fillText(format *shape.Shape, next int) (*shape.Shape, int) {
	all, done := shape.Empty, 0
	var literal string
	for d := range Directives(format.Text, next) {
		literal += format.Text[done:d.Start]
		if done = d.End; d.Arg < 0 {
			literal += "%"
			continue
		}
		value, site := f.argument(d)
		if f.how.Args.IsEscaped() && !value.HasEscaped() && value.Bytes().HasAny(" /&") {
			value = shape.FromHole(shape.Hole{Traits: api.Escaped(f.how.Args, f.how.From), Site: site, Inner: value.Bounded()})
		}
		all = shape.Append(shape.Concat(all, shape.Text(literal, format.Site)), value, site)
		literal, next = "", d.Arg+1
	}
	return shape.Concat(all, shape.Text(literal+format.Text[done:], format.Site)), next
}

func (f formatter) argument(d Directive) (*shape.Shape, shape.Site) {
	var site shape.Site = f.call.CallExpr
	arg := f.call.Arg(f.first + d.Arg)
	switch {
	case strings.IndexByte("dxXtfFbo", d.Verb) >= 0:
		return shape.Of(digits, site), site
	case d.Verb != 's' && d.Verb != 'v':
	case f.list != nil:
		if items, exact := f.list.Items(); exact && d.Arg < len(items) {
			return items[d.Arg].A, items[d.Arg].Site
		}
		return f.list.Apply(anyElement), f.call.Args[len(f.call.Args)-1]
	case arg != nil:
		return f.p.shown(arg), arg
	}
	return shape.Doubtful(site), site
}

// shown is Value as package fmt sees it: a String method comes before the text itself.
func (p *Package) shown(e ast.Expr) *shape.Shape {
	switch t := p.Info.TypeOf(e); {
	case isText(t) && !isBuffer(t) && stringMethod(t) != nil:
		return p.callMethod(stringMethod(t), e)
	case isList(t):
		return shape.Doubtful(e)
	}
	return p.Value(e)
}

func (p *Package) sprint(args []ast.Expr) *shape.Shape {
	if len(args) == 1 {
		return p.shown(args[0])
	}
	all := shape.Empty
	for _, arg := range args {
		all = shape.Append(all, p.shown(arg), arg)
	}
	return all
}
