package eval

import (
	"go/token"
	"go/types"

	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// The contents of a container are a Value. Strings in a slice are its text, a list in their order.
// Any other element is in the part anyElement, unless it is a map's entry under a constant key.

// maxEntries bounds the constant keys that are told apart in one map.
const maxEntries = 32

// element returns any element of the contents v.
func (v *Value) element() *Value {
	if v == nil {
		return nil
	}
	all := v.ofSlots(anyElement)
	if v.text != nil && v.text != shape.Empty {
		all = join(all, textValue(v.text.Apply(shape.Edit{Verb: shape.Element})))
	}
	for _, p := range v.parts {
		if p.step == anyElement || p.isEntry() {
			all = join(all, p.value)
		}
	}
	return all
}

// key returns any key of the contents v.
func (v *Value) key() *Value {
	all := join(v.own(anyKey), v.ofSlots(anyKey))
	for _, p := range v.parts {
		if p.isEntry() {
			all = join(all, textValue(shape.Text(p.key[1:len(p.key)-1], nil)))
		}
	}
	if v.isText() {
		return v.element()
	}
	return all
}

// entry returns what the contents v hold under a constant key.
func (v *Value) entry(s step) *Value {
	if _, isSet := v.find(s.key); !isSet && v.text != nil {
		return textValue(v.text).element()
	}
	if others := v.own(anyElement); others != nil {
		return join(unlessZero(v.own(s)), others)
	}
	return v.own(s)
}

// item returns element number i of the contents v.
func (v *Value) item(i int) *Value {
	if v.isText() {
		if items, isExact := v.text.Items(); isExact && i < len(items) {
			return textValue(items[i].Apply(shape.Edit{Verb: shape.Element}))
		}
	}
	return v.element()
}

// list returns the strings in the contents v, in order where that is known.
func (v *Value) list() *shape.Shape {
	all := v.Text()
	if v != nil && v.text == nil && v.own(anyElement) != nil {
		all = shape.Concat(all, shape.Repeat(shape.Item(v.own(anyElement).Text(), nil)))
	}
	return all
}

// listOf returns the contents of a slice with one element.
func listOf(element *Value, t types.Type, site shape.Site) *Value {
	switch {
	case element == nil:
		return zero
	case isText(t) && !types.IsInterface(t) || element.isText():
		return textValue(shape.Item(element.Text(), site))
	case isAny(t):
		return &Value{text: shape.Item(element.Text(), site), parts: []part{{anyElement, element}}}
	}
	return &Value{parts: []part{{anyElement, element}}}
}

// repeated returns the contents of a slice with any number of such elements.
func repeated(element *Value, t types.Type, site shape.Site) *Value {
	contents := listOf(element, t, site)
	if contents.text != nil {
		contents.text = shape.Repeat(contents.text)
	}
	return contents
}

// appended returns the contents a followed by the contents b, whose elements are of type t.
func appended(a, b *Value, t types.Type) *Value {
	switch {
	case a == nil || a == zero:
		return b
	case b == nil || b == zero:
		return a
	}
	all := new(Value)
	if a.text != nil || b.text != nil || isText(t) {
		all.text = shape.Concat(a.list(), b.list())
	}
	others := join(a.own(anyElement), b.own(anyElement))
	if !flow.IsString(t) {
		others = join(others, join(a.ofSlots(anyElement), b.ofSlots(anyElement)))
	}
	if others != nil {
		all.parts = []part{{anyElement, others}}
	}
	return all
}

// overwritten returns contents whose every element has been replaced, as by
// "for i := range x { x[i] = escape(x[i]) }".
func overwritten(before, element *Value, at token.Pos, isMap bool) *Value {
	contents := new(Value)
	if element.isText() {
		contents.text = shape.Repeat(shape.Item(element.text, nil))
	} else {
		contents.parts = []part{{anyElement, element}}
	}
	if before != nil {
		if keys := before.key(); keys != nil && isMap {
			contents = contents.with(anyKey, keys)
		}
		if before.overwrite != nil && before.overwrite.at >= at && before.overwrite.before != nil {
			before = before.overwrite.before
		}
	}
	contents.overwrite = &overwrite{at, before}
	return contents
}

// withItem returns the contents of a slice after x[i] = element, for a constant i.
func withItem(contents *Value, i int, element *Value, t types.Type, site shape.Site) *Value {
	item := listOf(element, t, site)
	if !contents.isText() || !item.isText() {
		return appended(contents, item, t)
	}
	items, isExact := contents.text.Items()
	if !isExact || i >= len(items) {
		return appended(contents, item, t)
	}
	items[i] = item.text
	return textValue(shape.Concat(items...))
}

// withEntry returns the contents of a map or a channel after something is put in it under a key that is not constant.
func withEntry(contents, key, element *Value) *Value {
	if contents == nil {
		contents = zero
	}
	if key != nil {
		contents = contents.with(anyKey, join(contents.own(anyKey), key))
	}
	return contents.with(anyElement, join(contents.own(anyElement), element))
}
