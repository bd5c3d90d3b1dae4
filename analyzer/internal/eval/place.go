package eval

import (
	"go/types"
	"slices"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// addressOf returns the address of a part of what pointer refers to.
func addressOf(pointer *Value, s step) *Value {
	targets, isLost := pointer.targets()
	if isLost {
		return lost.value
	}
	address := &Value{refs: make([]ref, len(targets))}
	for i, r := range targets {
		address.refs[i] = ref{r.object, append(slices.Clip(r.path), s)}
	}
	if pointer != nil {
		address.inline = pointer.inline
	}
	return address
}

func (f *frame) loaded(n *flow.Node) *Value {
	if !isTracked(n.Type) {
		return nil
	}
	if address := n.Args[0]; address.Op == flow.Global {
		if v := f.constantGlobal(address.Object().(*types.Var), n); v != nil {
			return v
		}
	}
	return f.heap.load(f.of(n.Args[0]))
}

// constantGlobal returns the value of a package variable that is set only where it is declared, or nil.
func (f *frame) constantGlobal(v *types.Var, read *flow.Node) *Value {
	if row := f.Lookup(v); row != nil && row.Gives != nil {
		return textValue(shape.Of(*row.Gives, read.Syntax))
	}
	var initialiser *Function
	result := 0
	if g := f.globals[v]; g != nil && g.isConstant() {
		initialiser, result = g.initialiser, g.result
	} else if g == nil && !isStandard(v) && (flow.IsString(v.Type()) || f.isOwn(v) && (carriesText(v.Type()) || isFunc(v.Type()))) {
		initialiser = f.imported(v)
	}
	if initialiser == nil || initialiser.summary == nil || result >= len(initialiser.summary.results) {
		return nil
	}
	// What a pointer refers to can be changed without an assignment to the variable.
	if value := initialiser.summary.results[result]; !value.isText() && !isContainer(v.Type()) && flow.ElementType(v.Type()) != nil {
		return nil
	}
	return f.instantiate(&Binding{Callee: initialiser, Site: read.Syntax, heap: f.heap})[result]
}

func (f *frame) field(n *flow.Node) *Value {
	if !isTracked(n.Type) {
		return nil
	}
	field := n.Object().(*types.Var)
	v := f.heap.follow(f.of(n.Args[0]), fieldStep(field))
	if encoded := documentField(n, v); encoded != nil {
		return encoded
	}
	row := f.Lookup(field)
	if row == nil || row.Gives == nil || v == nil {
		return v
	}
	// Unless it was set in sight, the field is what the table says, and is blamed where it is read.
	text := v.text
	if text != nil && !text.HasText("/") {
		text = text.MapHoles(func(h *shape.Hole) {
			if h.From == row.Name && h.Inner == nil && !h.Cut {
				h.Site = n.Syntax
			}
		})
	}
	for _, s := range v.slots {
		traits := *row.Gives
		if s.inRequest {
			traits.Source = shape.Request
		}
		text = shape.Either(text, shape.Of(traits, n.Syntax))
	}
	if text == nil {
		return v
	}
	return textValue(text)
}

func (f *frame) withField(n *flow.Node) *Value {
	whole, field := f.of(n.Args[0]), n.Object().(*types.Var)
	if !isTracked(field.Type()) {
		return whole
	}
	value := f.of(n.Args[1])
	if !n.IsAssumed {
		value = f.assignedTo(field, value, n)
		f.noteStore(field, value, n.Args[1])
	}
	return whole.with(fieldStep(field), value)
}

func (f *frame) stored(n *flow.Node) {
	pointer, value := f.of(n.Args[0]), f.of(n.Args[1])
	if !isTracked(n.Args[1].Type) {
		return
	}
	if n.IsAssumed {
		f.heap = f.heap.store(pointer, value)
		return
	}
	if v, ok := n.Args[0].Object().(*types.Var); ok && (n.Args[0].Op == flow.FieldAddr || n.Args[0].Op == flow.Global) {
		value = f.assignedTo(v, value, n)
	} else {
		f.use(value, api.Stored, n)
	}
	f.assign(pointer, value, n.Args[1])
}

// assignedTo returns a value as it is kept in a field or a package variable.
func (f *frame) assignedTo(v *types.Var, value *Value, store *flow.Node) *Value {
	source := store.Args[1]
	if row := f.Lookup(v); row != nil {
		f.noteWrite(row, store)
	} else {
		f.use(value, api.Stored|api.Leaves, source)
	}
	f.sinkTaggedField(v, value, store)
	if value != nil && v.Pkg() != f.Types {
		for _, c := range value.funcs {
			c.function.open()
		}
	}
	if value != nil && isString(v.Type()) {
		value = textValue(value.Text())
	}
	if value.isText() && value.text.Form == shape.FormConcat && source.Op != flow.Read && grows(source) {
		return value // a step around all that is in a buffer so far would stop its versions from sharing it
	}
	return value.after(shape.Step{Action: shape.Stored, Site: siteOf(source), Name: v.Name()})
}

// grows matches x.f += y and x.f = append(x.f, y).
func grows(value *flow.Node) bool {
	first := value.Arg(0)
	return (value.Op == flow.Append || value.Op == flow.Concat) && first.Op == flow.Field
}

// assign is *pointer = value, where the program says so.
func (f *frame) assign(pointer, value *Value, source *flow.Node) {
	targets, _ := pointer.targets()
	for _, r := range targets {
		if v, whole := enclosingVariable(r, value); v != nil {
			f.noteStore(v, whole, source)
		}
	}
	f.write(pointer, value)
}

// enclosingVariable returns the nearest field or package variable that r is in, and a value for it that holds value at r.
func enclosingVariable(r ref, value *Value) (*types.Var, *Value) {
	wrap := func(s step) {
		if s == pointee {
			value = &Value{inline: value}
		} else {
			value = zero.with(s, value)
		}
	}
	for _, s := range slices.Backward(r.path) {
		if s.field != nil {
			return s.field, value
		}
		wrap(s)
	}
	for s := r.object.slot; s != nil; s = s.parent {
		switch {
		case s.step.field != nil:
			return s.step.field, value
		case s.parent == nil && s.Kind == Shared:
			return s.Var, value
		case s.parent != nil:
			wrap(s.step)
		}
	}
	return nil, nil
}

func (f *frame) noteStore(v *types.Var, value *Value, source *flow.Node) {
	if f.isTrial || value == nil || value.text == nil && !carriesText(v.Type()) && !api.IsType(v.Type(), "time", "Time") {
		return
	}
	v = v.Origin()
	f.events.Stores = append(f.events.Stores, Store{Var: v, value: value})
	if v.Pkg() != f.Types && v.IsField() && !isStandard(v) && source.Op != flow.Const && f.Lookup(v) == nil && f.holdsText(value, 1) {
		if readers := f.imported(v); readers != nil && len(readers.Routes) > 0 {
			f.record(&Binding{Callee: readers, Site: siteOf(source), IsStore: true, args: []*Value{value}, heap: f.heap, block: source.Block})
		}
	}
}

func (fn *Function) open() {
	if fn != nil {
		fn.isOpen = true
	}
}
