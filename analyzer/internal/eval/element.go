package eval

import (
	"go/ast"
	"go/constant"
	"go/token"
	"slices"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// containerNode evaluates the nodes that make, read and change slices, maps, channels and sequences.
func (f *frame) containerNode(n *flow.Node) *Value {
	t := n.Type
	if n.Op != flow.Make && n.Op != flow.List {
		t = n.Args[0].Type
	}
	if isString(t) {
		return f.bytesNode(n)
	}
	a := f.of(n.Arg(0))
	switch n.Op {
	case flow.Make:
		return f.container(t, zero)
	case flow.List:
		return f.listed(n)
	case flow.Append:
		return f.extended(a, appended(f.contents(a), f.contents(f.of(n.Args[1])), flow.ElementType(n.Type)))
	case flow.Copy:
		f.assign(a, f.contents(f.of(n.Args[1])), n)
		return nil
	case flow.Slice:
		if n.Args[1] == nil && n.Args[2] == nil || !f.contents(a).isText() {
			return a
		}
		return f.container(t, repeated(f.contents(a).element(), flow.ElementType(t), nil))
	case flow.Key:
		return tracked(n.Type, f.keyIn(a))
	case flow.Element:
		return f.elementAt(n)
	}
	f.setElement(n)
	return nil
}

func (f *frame) keyIn(container *Value) *Value {
	if contents := f.contents(container); contents != nil {
		return contents.key()
	}
	return nil
}

// maxListed bounds the elements of a literal that are kept.
const maxListed = 128

func (f *frame) listed(n *flow.Node) *Value {
	element := flow.ElementType(n.Type)
	if len(n.Args) > maxListed {
		for _, arg := range n.Args {
			f.use(f.of(arg), api.Leaves, arg)
		}
		return f.container(n.Type, f.vague.value)
	}
	contents := zero
	for _, arg := range n.Args {
		if isTracked(element) {
			contents = appended(contents, listOf(f.of(arg), element, siteOf(arg)), element)
		}
	}
	if n.Syntax == nil {
		return &Value{refs: []ref{{object: f.allocate()}}, inline: contents}
	}
	return f.container(n.Type, contents)
}

// extended returns a slice with longer contents. It may share its array with the one that it was made from.
func (f *frame) extended(slice, contents *Value) *Value {
	isChanged := func(r ref) bool {
		_, ok := f.heap.content(r.object)
		return ok
	}
	if slice == nil || len(slice.refs) == 0 || slices.ContainsFunc(slice.refs, isChanged) {
		return &Value{refs: []ref{{object: f.allocate()}}, inline: contents}
	}
	return &Value{refs: slice.refs, inline: contents}
}

// contents returns what a container holds, or what a sequence yields.
func (f *frame) contents(v *Value) *Value {
	if v != nil && len(v.funcs) > 0 {
		v = f.collected(v)
	}
	contents := f.heap.load(v)
	if contents != nil && contents.overwrite != nil && f.node.Syntax != nil && f.node.Syntax.Pos() < contents.overwrite.at {
		return contents.overwrite.before
	}
	return contents
}

// collected returns a sequence together with what it yields.
func (f *frame) collected(sequence *Value) *Value {
	into := f.cell(zero)
	yield := &Value{funcs: []closure{{callee: callee{into: into.refs[0].object}}}}
	f.callValue(&Value{funcs: sequence.funcs}, &call{site: siteOf(f.node), args: []*Value{yield}})
	all := sequence.clone()
	all.inline = join(all.inline, f.heap.load(into))
	return all
}

func (f *frame) elementAt(n *flow.Node) *Value {
	container, index := n.Args[0], n.Arg(1)
	f.use(f.of(index), api.Compared, index)
	if !isTracked(n.Type) {
		return nil
	}
	if values := f.headerValues(n); values != nil {
		return values
	}
	contents := f.contents(f.of(container))
	if contents == nil {
		return nil
	}
	if key, ok := f.constant(index); ok && !isList(container.Type) {
		return contents.entry(entryStep(key))
	}
	if i, ok := constantIndex(index); ok && isList(container.Type) {
		if half := f.halfOfSplit(container.Origin(), i); half != nil {
			return textValue(half)
		}
		return contents.item(i)
	}
	return contents.element()
}

// constant returns the one string that a node can be, if it has no other.
func (f *frame) constant(n *flow.Node) (string, bool) { return f.of(n).constant() }

func (v *Value) constant() (string, bool) {
	if v.isText() {
		return v.text.Constant()
	}
	return "", false
}

func constantIndex(n *flow.Node) (int, bool) {
	if value := n.Constant(); value != nil && value.Kind() == constant.Int {
		i, ok := constant.Int64Val(value)
		return int(i), ok && i >= 0
	}
	return 0, false
}

func (f *frame) setElement(n *flow.Node) {
	container, key, source := n.Args[0], n.Args[1], n.Args[2]
	pointer, value := f.of(container), f.of(source)
	f.use(f.of(key), api.Compared|api.Stored, key)
	switch header := f.headerAt(n); {
	case api.IsType(container.Type, "net/url", "Values"):
		f.sink(f.contents(value).element().Text(), Sink{Use: api.Text, API: "url.Values", Site: source.Syntax}, api.Taken)
	case header != "":
		f.sinkHeader(header, value, source)
	case isList(container.Type):
		f.use(value, api.Stored, source)
	default:
		f.use(value, api.Stored|api.Leaves, source)
	}
	contents := f.heap.load(pointer)
	text, isEntry := f.constant(key)
	index, isItem := constantIndex(key)
	switch {
	case contents == nil || value == nil && f.of(key) == nil:
		return
	case isList(container.Type) && isItem:
		contents = withItem(contents, index, value, flow.ElementType(container.Type), siteOf(source))
	case isList(container.Type) || f.isKeyOf(key, pointer):
		if flow.IsString(source.Type) {
			value = textValue(value.Text())
		}
		contents = overwritten(contents, value, endOf(source), !isList(container.Type))
	case isEntry && len(contents.parts) < maxEntries:
		contents = contents.with(entryStep(text), f.kept(value, source, text))
	default:
		contents = withEntry(contents, f.of(key), f.kept(value, source, ""))
	}
	f.assign(pointer, contents, source)
}

// kept returns a value as a map or a channel holds it.
func (f *frame) kept(value *Value, source *flow.Node, key string) *Value {
	if flow.IsString(source.Type) {
		value = textValue(value.Text())
	}
	return value.after(shape.Step{Action: shape.Stored, Site: siteOf(source), Name: key})
}

func endOf(n *flow.Node) token.Pos {
	if n.Syntax == nil {
		return token.NoPos
	}
	return n.Syntax.End()
}

// isKeyOf matches the k of "for k := range m { m[k] = ... }".
func (f *frame) isKeyOf(key *flow.Node, m *Value) bool {
	origin := key.Origin()
	return origin != nil && origin.Op == flow.Key && f.of(origin.Args[0]) == m
}

// halfOfSplit returns strings.Split(s, sep)[0], or the other half of a split in two, or nil.
func (f *frame) halfOfSplit(split *flow.Node, i int) *shape.Shape {
	if f.modelOf(split) != api.Split || len(split.Args) < 2 {
		return nil
	}
	sep, ok := f.constant(split.Args[1])
	if _, isChanged := f.heap.content(f.of(split).firstObject()); !ok || isChanged {
		return nil
	}
	text := hinted(f.of(split.Args[0]).Text(), split.Args[0])
	switch {
	case i == 0:
		return text.Apply(shape.Edit{Verb: shape.Before, Old: sep})
	case i == 1 && (sep != "/" || len(split.Args) > 2):
		return text.Apply(shape.Edit{Verb: shape.After, Old: sep})
	}
	return nil
}

func (v *Value) firstObject() *object {
	if v == nil || len(v.refs) == 0 {
		return new(object)
	}
	return v.refs[0].object
}

func (p *Package) modelOf(n *flow.Node) api.Model {
	if n != nil && n.Op == flow.Call {
		if row := p.Lookup(n.Object()); row != nil {
			return row.Model
		}
	}
	return api.Fixed
}

// bytesNode is containerNode for a string or a slice of bytes, which are text.
func (f *frame) bytesNode(n *flow.Node) *Value {
	switch n.Op {
	case flow.Make:
		if length, ok := constantIndex(n.Arg(0)); ok && length == 0 {
			return zero
		}
	case flow.List:
		all := shape.Empty
		for _, arg := range n.Args {
			all = shape.Concat(all, byteText(arg))
		}
		return textValue(all)
	case flow.Append:
		more := f.of(n.Args[1]).Text()
		if n.Args[1].Op == flow.List {
			return textValue(shape.Concat(f.of(n.Args[0]).Text(), more))
		}
		return textValue(shape.Concat(f.of(n.Args[0]).Text(), shape.Label(shape.FormOperand, more, siteOf(n.Args[1]))))
	case flow.Slice:
		return f.sliced(n)
	case flow.Element:
		f.noteScan(n)
		f.use(f.of(n.Args[0]), api.Tested, n)
	}
	return tracked(n.Type, lost.value)
}

// byteText returns one byte or rune. Unless it is constant, the code around has picked it.
func byteText(n *flow.Node) *shape.Shape {
	if text, ok := ConstantText(n); ok {
		return shape.Text(text, n.Syntax)
	}
	return shape.Untraced(siteOf(n))
}

func (f *frame) sliced(n *flow.Node) *Value {
	whole, low, high := n.Args[0], n.Args[1], n.Args[2]
	if length, ok := constantIndex(high); ok && length == 0 {
		return zero
	}
	if low == nil && high == nil {
		return f.of(whole)
	}
	f.use(f.of(whole), api.Edited, n)
	if low != nil && high != nil && low.Op != flow.Const && !flow.IsString(whole.Type) {
		return lost.value // a few bytes that a hand-written scanner has picked
	}
	text := hinted(f.of(whole).Text(), whole)
	if text.HasText("&") && dropsOneByte(low, high) {
		return textValue(text) // the spare "&" of a query that a loop has built
	}
	if high != nil {
		text = text.Apply(f.cutAt(high, shape.Before))
	}
	if low != nil {
		text = text.Apply(f.cutAt(low, shape.After))
	}
	return textValue(text)
}

// dropsOneByte matches the bounds of s[1:] and s[:len(s)-1].
func dropsOneByte(low, high *flow.Node) bool {
	from, isConstant := constantIndex(low)
	if high == nil {
		return from == 1
	}
	less, _ := constantIndex(high.Arg(1))
	return (low == nil || isConstant && from == 0) && less == 1 && high.Arg(0).Op == flow.Measure
}

// cutAt recognises i and i+1 in s[:i] and s[i+1:], where i := strings.Index(s, sep).
func (f *frame) cutAt(offset *flow.Node, verb shape.Verb) shape.Edit {
	if _, isSum := offset.Syntax.(*ast.BinaryExpr); isSum && offset.Op == flow.Opaque {
		offset = offset.Args[0]
	} else if verb == shape.After {
		return shape.Edit{Verb: shape.Slice} // s[i:] keeps the separator
	}
	search := offset.Origin()
	if model := f.modelOf(search); model == api.Index || model == api.ContainsAny { // strings.IndexAny(s, "?")
		if sep, ok := f.constant(search.Arg(1)); ok && (model == api.Index || len(sep) == 1) {
			return shape.Edit{Verb: verb, Old: sep}
		}
	}
	return shape.Edit{Verb: shape.Slice}
}
