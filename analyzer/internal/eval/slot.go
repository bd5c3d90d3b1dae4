package eval

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/analyzer/internal/hint"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// A slot is a parameter, field or package variable: text goes in at one place and is used at another.
type slot struct {
	id       int
	v        *types.Var
	function *function   // for a parameter, with its index
	method   *types.Func // for a parameter of an interface method, with its index
	index    int

	routes   []*route
	seen     map[routeKey]bool
	expanded *shape.Shape
}

func (p *Package) newSlot(v *types.Var) *slot {
	s := &slot{id: len(p.slots) + 1, v: v}
	p.slots = append(p.slots, s)
	p.slotOf[v] = s
	return s
}

// abstractSlot returns the slot of a parameter of an interface method.
func (p *Package) abstractSlot(method *types.Func, index int) *slot {
	v := method.Signature().Params().At(index)
	if p.slotOf[v] == nil {
		p.newSlot(v).method, p.slotOf[v].index = method, index
	}
	return p.slotOf[v]
}

// Pos and End make the slot the site of what is put in it out of sight.
func (s *slot) Pos() token.Pos { return s.v.Pos() }
func (s *slot) End() token.Pos { return s.v.Pos() + token.Pos(len(s.v.Name())) }

func (s *slot) hole(site shape.Site) *shape.Shape {
	return shape.FromHole(shape.Hole{Traits: shape.Traits{Bytes: shape.AnyByte}, Site: site, Slot: s.id})
}

// A feed is one thing that is put in a slot.
type feed struct {
	cursor     inspector.Cursor
	value      func(formats shape.Formatting) *shape.Shape
	isConstant bool
}

func (p *Package) feeds(s *slot) []feed {
	var all []feed
	calls := p.calls[s.method]
	if s.function != nil {
		calls = s.function.calls
		all = p.interfaceFeeds(s)
		if list := s.function.list; list != nil {
			all = append(all, feed{s.function.cursor, func(shape.Formatting) *shape.Shape { return p.Value(list).Apply(anyElement) }, false})
		}
	}
	for _, c := range calls {
		all = append(all, feed{c.Cursor, func(formats shape.Formatting) *shape.Shape { return p.passed(c, s.index, formats) }, p.Info.Types[c.Arg(s.index)].Value != nil})
	}
	if isShared(s.v) {
		for _, w := range p.writes[s.v] {
			all = append(all, feed{w.Cursor, func(shape.Formatting) *shape.Shape { return p.stored(w) }, false})
		}
	}
	return all
}

// interfaceFeeds links a method's parameter to that of each interface method it implements.
func (p *Package) interfaceFeeds(s *slot) []feed {
	if s.function.object == nil || s.index < 0 {
		return nil
	}
	var all []feed
	for _, method := range p.abstract[s.function.object.Name()] {
		if implements(s.function, method) {
			all = append(all, feed{s.function.cursor, func(formats shape.Formatting) *shape.Shape {
				return p.abstractSlot(method, s.index).hole(nil).MapHoles(func(h *shape.Hole) { h.Formats = formats })
			}, false})
		}
	}
	return all
}

// stored returns the value that a write leaves in its place.
func (p *Package) stored(w Write) *shape.Shape {
	value := p.result(w.Value, w.Result)
	if stmt, ok := w.Cursor.Node().(*ast.AssignStmt); ok && stmt.Tok == token.ADD_ASSIGN && !w.IsItem {
		if def := p.graph(stmt).After(stmt); def != nil {
			value = p.defined(def)
		} else {
			value = shape.Append(shape.Doubtful(w.Place), value, w.Value)
		}
	}
	if w.IsItem {
		return shape.Item(value, w.Value)
	}
	return shape.Label(shape.FormPassed, value, w.Value)
}

// outside returns what code that is out of sight can put in a slot, or nil if there is none.
func (p *Package) outside(s *slot) *shape.Shape {
	switch v := s.v; {
	case s.function != nil:
		if !p.isOpen(s.function) {
			return nil
		}
	case s.method != nil:
		if !p.isPublic(s.method) {
			return nil
		}
	case len(p.writes[v]) > 0 && !p.addressed[v] && (p.private[v] || !v.Exported()):
		return nil
	}
	element := s.v.Type()
	if list, ok := element.Underlying().(interface{ Elem() types.Type }); ok {
		element = list.Elem()
	}
	// An "any" is as likely to hold a number.
	return shape.Of(shape.Traits{Bytes: shape.AnyByte, Doubt: types.IsInterface(element), Hinted: hint.IsURL(s.v.Name())}, s)
}

// Expand returns s with each slot replaced by all that can be put in it.
func (p *Package) Expand(s *shape.Shape) *shape.Shape {
	return s.Fill(func(h *shape.Hole) *shape.Shape {
		if h.Formats.IsFormat {
			return shape.Doubtful(h.Site)
		}
		return p.contents(p.slots[h.Slot-1])
	}).Bounded()
}

func (p *Package) contents(s *slot) *shape.Shape {
	if s.expanded == nil {
		s.expanded = shape.Doubtful(s) // what a cycle sees
		all := p.outside(s)
		for _, f := range p.feeds(s) {
			if all = shape.Either(all, p.Expand(f.value(shape.Formatting{}))); all.TooLarge() {
				break
			}
		}
		if all != nil {
			s.expanded = all.Bounded()
		}
	}
	return s.expanded
}
