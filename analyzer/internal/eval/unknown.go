package eval

import (
	"go/types"
	"slices"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// unknown is a call of a function whose body is out of sight.
func (f *frame) unknown(target callee, c *call) []*Value {
	if row := f.bufferMethod(target, c); row != nil {
		target.row = row
		return f.modelled(target, c)
	}
	fate := api.Leaves
	if target.object != nil && isMessage(target.object) {
		fate = api.Logged
	}
	for i, arg := range c.args {
		if takesKey(target, i) {
			f.use(arg, api.Names|api.Compared, c.node(i))
		} else {
			f.use(arg, fate, c.node(i))
		}
		f.escape(arg, c.site)
		if fate != api.Logged {
			f.clobber(target, c.node(i))
		}
	}
	if target.object == nil || isAbstract(target.object) {
		f.sinkAfterMethod(c)
	}
	return f.unknownResults(target, c)
}

// isMessage guesses that a function out of sight writes a log line or makes an error.
func isMessage(fn *types.Func) bool {
	return evidence.Suggests(fn.Name(), evidence.Message) || fn.Pkg() != nil && evidence.Suggests(fn.Pkg().Name(), evidence.Logger)
}

// takesKey matches the first argument of cache.Get(key string), which is no URL however it looks.
func takesKey(target callee, arg int) bool {
	if target.hasReceiver {
		arg--
	}
	if target.object == nil || arg < 0 || arg >= target.object.Signature().Params().Len() {
		return false
	}
	param := target.object.Signature().Params().At(arg)
	return flow.IsString(param.Type()) && evidence.Suggests(param.Name(), evidence.Key)
}

var (
	writeRow    = &api.Row{Model: api.Write, Arg: api.Receiver}
	contentsRow = &api.Row{Model: api.Contents, Arg: api.Receiver}
)

// bufferMethod returns the row that fits a method of any other type of buffer, or nil.
func (f *frame) bufferMethod(target callee, c *call) *api.Row {
	if target.object == nil || !target.hasReceiver || len(c.args) == 0 {
		return nil
	}
	switch target.object.Name() {
	case "Write", "WriteString", "WriteByte", "WriteRune":
		if len(c.args) == 2 && (isString(c.typeOf(1)) || isByte(c.typeOf(1))) {
			return writeRow
		}
	case "String", "Bytes":
		if targets, _ := c.args[0].targets(); len(c.args) == 1 && len(targets) > 0 && f.heap.load(c.args[0]).isText() {
			return contentsRow
		}
	}
	return nil
}

// escape lets code that is out of sight call the functions in v.
func (f *frame) escape(v *Value, site shape.Site) {
	if v == nil {
		return
	}
	if i, ok := v.find(unboxed.key); ok {
		f.escape(v.parts[i].value, site)
	}
	for _, c := range v.funcs {
		if c.function != nil && c.function.summary != nil {
			c.function.open()
			before := f.heap
			f.apply(c.function, &call{site: site, args: c.bound})
			f.heap = merge(before, f.heap, 0)
		}
	}
}

// clobber forgets what a function that is out of sight could change through an argument.
func (f *frame) clobber(target callee, arg *flow.Node) {
	switch {
	case arg == nil || arg.Block != f.node.Block: // it is in a callee
		return
	case arg.Op == flow.List:
		for _, element := range arg.Args {
			f.clobber(target, element)
		}
		return
	}
	isReflected := isAny(arg.Type)
	if arg.Op == flow.Box {
		arg = arg.Args[0]
	}
	pointer := f.of(arg)
	pointerType, ok := flow.Is[*types.Pointer](arg.Type)
	if !ok || pointer == nil {
		return
	}
	named := api.Named(arg.Type)
	switch {
	case isBuffer(arg.Type):
		f.write(pointer, textValue(shape.Concat(f.heap.load(pointer).Text(), lost.text)))
	case !isTracked(pointerType.Elem()) || named != nil && isStandard(named.Obj()):
	case isString(pointerType.Elem()):
		// An empty string is filled in, as by Scan; any other is changed in some way.
		f.write(pointer, f.unknownValue(pointerType.Elem(), Root{site: arg.Syntax, traits: shape.Traits{Lost: f.heap.load(pointer).Text() != shape.Empty}}))
	case isReflected, len(pointer.refs) > 0 && !f.seesInto(target):
		f.write(pointer, f.root(Root{site: arg.Syntax}, pointerType.Elem()).value)
	}
}

// fillIfUntouched covers what no summary shows: a value whose address goes in as an "any" is filled by
// reflection, and an empty one whose address goes to a dependency may be filled by a function that is not run.
func (f *frame) fillIfUntouched(target callee, arg *flow.Node, before *heap) {
	if arg == nil || arg.Block != f.node.Block {
		return
	}
	isReflected := arg.Op == flow.Box && isAny(arg.Type)
	if !isReflected && (target.object == nil || f.isOwn(target.object)) {
		return
	}
	pointer := f.of(arg.Origin())
	if pointer == nil || len(pointer.refs) == 0 || isContainer(originalType(arg)) || target.object != nil && isMessage(target.object) {
		return
	}
	if content := f.heap.load(pointer); content == before.load(pointer) && (isReflected || content == zero) {
		f.clobber(callee{}, arg)
	}
}

// seesInto reports whether a function without a summary is known to leave the fields of its arguments alone.
func (f *frame) seesInto(target callee) bool {
	return target.object != nil && (isStandard(target.object) || f.isOwn(target.object) && !isAbstract(target.object))
}

// sinkAfterMethod takes the string after an HTTP method for a URL, unless the call registers a handler.
func (f *frame) sinkAfterMethod(c *call) {
	for i := 1; i < len(c.args); i++ {
		if before := c.args[i-1]; before.isText() && flow.IsString(c.typeOf(i)) && !c.hasHandler() {
			if method, _ := before.text.Constant(); api.IsMethod(method) {
				f.sink(shape.Append(shape.Empty, c.args[i].Text(), siteOf(c.node(i))), Sink{Use: api.Reference, Site: c.site}, 0)
			}
		}
	}
}

func (c *call) hasHandler() bool {
	return slices.ContainsFunc(c.nodes, func(n *flow.Node) bool { return isFunc(n.Type) || api.IsType(n.Type, "net/http", "Handler") })
}

// unknownResults are new sources, unless they may have been made from text that went in.
func (f *frame) unknownResults(target callee, c *call) []*Value {
	results := make([]*Value, len(c.results))
	for i, t := range c.results {
		if !isTracked(t) {
			continue
		}
		root := Root{site: c.site, traits: shape.Traits{Lost: f.mayPassOn(target, c, i)}}
		if target.object != nil {
			if root.name = target.object.Name(); root.name == "Error" && target.object.Pkg() == nil {
				root.traits = errorText
			}
			root.traits.Tested = evidence.Suggests(root.name, evidence.Restricts)
		}
		results[i] = f.unknownValue(t, root)
	}
	return results
}

func (f *frame) unknownValue(t types.Type, root Root) *Value {
	if !isString(t) {
		return f.root(root, t).value
	}
	traits := f.typed(root.traits, t)
	traits.Bytes, traits.Hinted = shape.AnyByte, evidence.Suggests(root.name, evidence.URL)
	return textValue(shape.Of(traits, root.site))
}

// mayPassOn reports whether a result may be text that was put in, now or earlier, and has been changed on the way.
func (f *frame) mayPassOn(target callee, c *call, result int) bool {
	if !carriesText(c.results[result]) {
		return false
	}
	if object := target.object; object != nil && result < object.Signature().Results().Len() {
		declared := textType(object.Signature().Results().At(result).Type())
		_, isGeneric := types.Unalias(declared).(*types.TypeParam)
		if isGeneric || isAny(declared) && isStandard(object) || object.Name() == "String" && len(c.args) == 1 && target.hasReceiver {
			return true // a container, or an identifier that prints itself
		}
	}
	return c.hasHandler() || slices.ContainsFunc(c.args, f.isVariableText)
}

func (f *frame) isVariableText(v *Value) bool {
	if v != nil && v.inline != nil {
		v = v.inline
	}
	isVariable := func(h *shape.Hole) bool { return h != shape.Number.Hole && h != lost.text.Hole }
	return v != nil && (v.text != nil && v.text.Find(isVariable) != nil || slices.ContainsFunc(v.slots, func(s *Slot) bool { return carriesText(s.Type) }))
}
