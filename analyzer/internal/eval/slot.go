package eval

import (
	"go/token"
	"go/types"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// A Slot stands for a value that comes from outside the function, by its access path from a root.
type Slot struct {
	*Root
	// Type may be nil.
	Type types.Type

	id       int // 0 until a hole names it
	parent   *Slot
	step     step
	depth    int
	children map[string]*Slot

	value  *Value
	text   *shape.Shape
	object *object

	inForm, inRequest bool // it is reached through a url.Values, an http.Request
}

// A Root is where an access path starts.
type Root struct {
	Kind RootKind
	// Function owns an Input or an Outcome, and Index counts its inputs.
	Function *Function
	Index    int
	// Var is the parameter, field or package variable.
	Var *types.Var
	// Fate is what the function does with the text of an Input.
	Fate api.Fate

	pkg *Package
	top *Slot
	// Text that is no field of an Unknown has these traits, and is made at site.
	traits shape.Traits
	site   shape.Site
	name   string
	// fallback is an Outcome where the function that is called is out of sight.
	fallback *Value
}

// RootKind is the kind of a Root.
type RootKind uint8

// The kinds of root.
const (
	Unknown RootKind = iota // the result of code that is out of sight
	Input                   // a parameter, a receiver or a captured variable
	Outcome                 // a result or an effect of calling a function that was passed in
	Shared                  // a package variable, or a field of any instance whose origin is out of sight
)

// maxDepth bounds access paths, which a recursive type would add to for ever.
const maxDepth = 8

// lost stands for a value that passed through something that is not followed, and for each of its parts.
var lost = func() *Slot {
	s := &Slot{Root: new(Root), text: shape.Untraced(nil)}
	s.top, s.value = s, &Value{slots: []*Slot{s}}
	return s
}()

func (p *Package) newRoot(root Root, t types.Type) *Slot {
	root.pkg = p
	s := newSlot(&root, t)
	root.top = s
	return s
}

func newSlot(root *Root, t types.Type) *Slot {
	// One allocation serves for the slot and its value.
	both := &struct {
		slot  Slot
		value Value
		list  [1]*Slot
	}{}
	s := &both.slot
	both.list[0], both.value.slots = s, both.list[:]
	s.Root, s.value = root, &both.value
	s.setType(t)
	return s
}

func (s *Slot) setType(t types.Type) {
	s.Type = t
	if named := api.Named(t); named != nil {
		s.inForm = s.inForm || api.IsType(named, "net/url", "Values")
		s.inRequest = s.inRequest || api.IsType(named, "net/http", "Request")
	}
}

// SharedSlot returns the slot of a package variable, or of a field in any instance.
func (p *Package) SharedSlot(v *types.Var) *Slot {
	s := p.shared[v]
	if s == nil {
		s = p.newRoot(Root{Kind: Shared, Var: v}, v.Type())
		p.shared[v] = s
	}
	return s
}

// Slot returns the slot that a hole names.
func (p *Package) Slot(id int) *Slot { return p.slots[id-1] }

func (s *Slot) child(step step) *Slot {
	if s == lost || s.depth >= maxDepth {
		return lost
	}
	if s.inForm && step.isEntry() {
		step = anyElement // its values are all alike
	}
	child := s.children[step.key]
	if child == nil {
		if step.isField() && step.field == nil {
			step.field = fieldNamed(s.Type, step.key)
		}
		child = newSlot(s.Root, s.typeOf(step))
		child.parent, child.step, child.depth = s, step, s.depth+1
		child.inForm, child.inRequest = child.inForm || s.inForm, child.inRequest || s.inRequest
		if s.children == nil {
			s.children = map[string]*Slot{}
		}
		s.children[step.key] = child
	} else if child.Type == nil && step.field != nil {
		child.step = step
		child.setType(step.field.Type())
	}
	return child
}

func (s *Slot) typeOf(step step) types.Type {
	m, isMap := flow.Is[*types.Map](s.Type)
	_, isPointer := flow.Is[*types.Pointer](s.Type)
	switch {
	case step.field != nil:
		return step.field.Type()
	case step == asString:
		return types.Typ[types.String]
	case step == anyKey && isMap:
		return m.Key()
	case step == pointee && !isPointer:
		return s.Type // the contents of a slice or a map
	}
	return flow.ElementType(s.Type)
}

func fieldNamed(t types.Type, name string) *types.Var {
	if structure, ok := flow.Is[*types.Struct](t); ok {
		for field := range structure.Fields() {
			if field.Name() == name {
				return field.Origin()
			}
		}
	}
	return nil
}

// memory returns the object that held s on entry.
func (s *Slot) memory() *object {
	if s.object == nil {
		s.object = s.pkg.newObject(s)
	}
	return s.object
}

// anchor returns the last slot on the path to s that is a field or a package variable, or nil.
func (s *Slot) anchor() *Slot {
	for ; s != nil; s = s.parent {
		if s.step.field != nil || s.parent == nil && s.Kind == Shared {
			return s
		}
	}
	return nil
}

// Holder returns the last field or package variable on the path to s, or nil.
func (s *Slot) Holder() *types.Var {
	switch anchor := s.anchor(); {
	case anchor == nil:
		return nil
	case anchor.parent == nil:
		return anchor.Var
	default:
		return anchor.step.field
	}
}

// under returns the slot that is to top what s is to from.
func (s *Slot) under(from, top *Slot) *Slot {
	if s == from {
		return top
	}
	return s.parent.under(from, top).child(s.step)
}

// Text returns the hole that stands for s.
func (s *Slot) Text() *shape.Shape {
	if s.text == nil {
		if s.Kind == Unknown || s.inForm || s.Kind == Shared && s.anchor() != s.top {
			s.text = s.Outside()
		} else {
			s.text = shape.FromHole(shape.Hole{Traits: shape.Traits{Bytes: shape.AnyByte, Hinted: evidence.Suggests(s.Name(), evidence.URL)}, Site: s, Slot: s.number()})
		}
	}
	return s.text
}

func (s *Slot) number() int {
	if s.id == 0 {
		s.pkg.slots = append(s.pkg.slots, s)
		s.id = len(s.pkg.slots)
	}
	return s.id
}

// Outside returns what s can hold when its root is out of sight.
func (s *Slot) Outside() *shape.Shape {
	traits, anchor := s.traits, s.anchor()
	switch {
	case s.inForm:
		traits = api.Decoded
		if s.inRequest {
			traits.Source = shape.Request
		}
		return shape.Of(traits, s.Site())
	case anchor != nil && anchor != s.top && traits.Source == shape.Anyone:
		return s.under(anchor, s.pkg.SharedSlot(anchor.step.field)).Text()
	case s.Kind == Outcome:
		return s.in(s.fallback, nil).Text()
	}
	traits.Bytes = shape.AnyByte
	// An "any" is as likely to be a number, a buffer has been written to, and what a context holds was put there out of sight.
	traits.Lost = traits.Lost || !isString(textType(s.Type)) || s.isInContext()
	traits.Hinted = evidence.Suggests(s.Name(), evidence.URL)
	return shape.Of(s.pkg.typed(traits, s.Type), s.Site())
}

func (s *Slot) isInContext() bool {
	return s.parent != nil && (api.IsType(s.parent.Type, "context", "Context") || s.parent.isInContext())
}

// in returns the part of a root's value that s stands for.
func (s *Slot) in(root *Value, h *heap) *Value {
	if s.parent == nil {
		return root
	}
	return h.follow(s.parent.in(root, h), s.step)
}

// Name returns the identifier or key that best names the value of s.
func (s *Slot) Name() string {
	switch {
	case s.parent != nil && (s.step.isField() || s.step.isEntry()):
		return s.step.key
	case s.parent != nil:
		return s.parent.Name()
	case s.Var != nil:
		return s.Var.Name()
	}
	return s.name
}

// Site returns where the text of s comes from.
func (s *Slot) Site() shape.Site {
	if s.site != nil {
		return s.site
	}
	return s
}

// Pos and End make a slot the site of what is put in it out of sight: the name of its root, if that is declared here.
func (s *Slot) Pos() token.Pos {
	if s.Var == nil || s.Var.Pkg() != s.pkg.Types {
		return token.NoPos
	}
	return s.Var.Pos()
}

// End is the end of the name at Pos.
func (s *Slot) End() token.Pos {
	if pos := s.Pos(); pos.IsValid() {
		return pos + token.Pos(len(s.Var.Name()))
	}
	return token.NoPos
}
