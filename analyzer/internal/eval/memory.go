package eval

import (
	"slices"

	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// An object is a piece of memory: a variable whose address is taken, or what a pointer, slice or map refers to.
type object struct {
	id int
	// slot stands for what the object held on entry. It is nil for an object that the function makes.
	slot *Slot
}

// A ref is the address of an object or of a part of it.
type ref struct {
	object *object
	path   []step
}

func (r ref) equals(other ref) bool {
	return r.object == other.object && slices.EqualFunc(r.path, other.path, func(a, b step) bool { return a.key == b.key })
}

func pointerTo(o *object) *Value { return &Value{refs: []ref{{object: o}}} }

// targets returns every place that v can refer to, and whether there are others too.
func (v *Value) targets() (all []ref, isLost bool) {
	if v == nil {
		return nil, false
	}
	all = v.refs
	for _, s := range v.slots {
		if target := s.child(pointee); target == lost {
			isLost = true
		} else {
			all = append(slices.Clip(all), ref{object: target.memory()})
		}
	}
	return all, isLost
}

// A heap maps objects to what they hold. It is an immutable binary trie on the bits of their
// numbers, so that the heaps of two branches share all that neither has changed. Nil is empty.
type heap struct {
	halves [2]*heap
	object *object // set in a leaf
	holds  *Value
}

func (h *heap) get(o *object) (*Value, bool) {
	for id := o.id; h != nil; id >>= 1 {
		if h.object != nil {
			return h.holds, h.object == o
		}
		h = h.halves[id&1]
	}
	return nil, false
}

func (h *heap) set(o *object, content *Value) *heap { return h.setAt(o, content, 0) }

func (h *heap) setAt(o *object, content *Value, depth int) *heap {
	if h == nil || h.object == o {
		return &heap{object: o, holds: content}
	}
	halves, bit := h.split(depth), o.id>>depth&1
	halves[bit] = halves[bit].setAt(o, content, depth+1)
	return &heap{halves: halves}
}

func (h *heap) split(depth int) (halves [2]*heap) {
	switch {
	case h == nil:
	case h.object != nil:
		halves[h.object.id>>depth&1] = h
	default:
		return h.halves
	}
	return halves
}

// merge returns the heap after two branches.
func merge(a, b *heap, depth int) *heap {
	if a == b {
		return a
	}
	if a == nil {
		a, b = b, a
	}
	switch {
	case a.object != nil && b == nil && a.object.slot == nil:
		return a // the other branch never made it
	case a.object != nil && b == nil:
		return &heap{object: a.object, holds: join(a.holds, a.object.slot.value)}
	case a.object != nil && a.object == b.object:
		return &heap{object: a.object, holds: join(a.holds, b.holds)}
	}
	x, y := a.split(depth), b.split(depth)
	halves := [2]*heap{merge(x[0], y[0], depth+1), merge(x[1], y[1], depth+1)}
	if halves == a.halves {
		return a
	}
	return &heap{halves: halves}
}

// content returns what an object holds. A slice's elements are not in the heap until one is assigned.
func (h *heap) content(o *object) (*Value, bool) {
	content, ok := h.get(o)
	switch {
	case ok:
		return content, true
	case o.slot != nil:
		return o.slot.value, true
	}
	return nil, false
}

// load returns what v refers to.
func (h *heap) load(v *Value) *Value {
	targets, isLost := v.targets()
	switch {
	case isLost:
		return lost.value
	case len(targets) == 0 && v != nil && v.inline != nil:
		return v.inline
	case len(targets) == 0:
		return v // nil is empty, and an API's hole stands for a container of its like
	}
	var all *Value
	for _, r := range targets {
		content, ok := h.content(r.object)
		if !ok {
			content = v.inline
		}
		for _, s := range r.path {
			content = h.follow(content, s)
		}
		all = join(all, content)
	}
	return all
}

// store returns the heap after *v = value. Where v has several targets, each may keep what it had.
func (h *heap) store(v, value *Value) *heap {
	targets, isLost := v.targets()
	for _, r := range targets {
		content, ok := h.content(r.object)
		if !ok {
			content = v.inline
		}
		changed := h.replace(content, r.path, value)
		if len(targets) > 1 || isLost {
			changed = join(content, changed)
		}
		h = h.set(r.object, changed)
	}
	return h
}

func (h *heap) replace(whole *Value, path []step, value *Value) *Value {
	if len(path) == 0 {
		return value
	}
	value = h.replace(h.follow(whole, path[0]), path[1:], value)
	if path[0] == anyElement {
		return overwritten(whole, value, 0, false)
	}
	return whole.with(path[0], value)
}

// follow returns a part of v.
func (h *heap) follow(v *Value, s step) *Value {
	switch {
	case v == nil:
		return nil
	case s == pointee:
		return h.load(v)
	case s == anyElement:
		return v.element()
	case s == anyKey:
		return v.key()
	case s == asString:
		return join(textValue(v.text), v.ofSlots(s))
	case s == unboxed:
		return v.unboxed()
	case s.isEntry():
		return v.entry(s)
	}
	return v.own(s)
}

// textOf returns the text of v, or that of the buffer or the list that it refers to.
func (h *heap) textOf(v *Value) *shape.Shape {
	refers := func(s *Slot) bool {
		return isBuffer(s.Type) && flow.ElementType(s.Type) != nil || isContainer(s.Type) && s.step != pointee
	}
	if v != nil && v.text == nil && (len(v.refs) > 0 || v.inline != nil || slices.ContainsFunc(v.slots, refers)) {
		v = h.load(v)
	}
	return v.list()
}
