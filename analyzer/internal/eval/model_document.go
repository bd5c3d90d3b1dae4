package eval

import (
	"go/types"
	"net/textproto"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// documentField returns the text of a field that its format defines as encoded, or nil if n reads
// another field, or one that was set in sight.
func documentField(n *flow.Node, v *Value) *Value {
	entry := api.DocumentFieldLike(n.Object())
	if entry == nil || v == nil || len(v.slots) == 0 || v.text != nil || !flow.IsString(n.Type) {
		return nil
	}
	read := n
	for _, name := range entry.Path {
		if read.Op != flow.Field || !entry.IsTagged(read.Args[0].Type, read.Object(), name) {
			return nil
		}
		if read = read.Args[0].Origin(); read.Op == flow.Load {
			read = read.Args[0].Origin()
		}
	}
	return textValue(shape.Of(entry.Traits, n.Syntax))
}

// headerAt returns the canonical name in header[name] if it is in the table, and otherwise "".
// Programs also collect headers in maps of their own, where the name alone must show what it is.
func (f *frame) headerAt(element *flow.Node) string {
	if _, isMap := flow.Is[*types.Map](element.Args[0].Type); !isMap {
		return ""
	}
	name, _ := f.constant(element.Arg(1))
	isHeader := api.IsType(element.Args[0].Type, "net/http", "Header")
	if !isHeader && !strings.Contains(name, "-") {
		return ""
	}
	name = textproto.CanonicalMIMEHeaderKey(name)
	if _, isKnown := api.HeaderTraits(name); isKnown && isHeader || api.IsOnlyHeader(name) {
		return name
	}
	return ""
}

// sinkHeader records header[name] = value, for one text or a list of them.
func (f *frame) sinkHeader(name string, value *Value, source *flow.Node) {
	text := f.heap.textOf(value)
	if isContainer(source.Type) {
		text = f.contents(value).element().Text()
	}
	isURL, isObject := api.IsURLHeader(name), api.IsObjectHeader(name)
	if isURL {
		f.sink(text, Sink{Use: api.URL, API: "http.Header", Site: source.Syntax}, api.Parsed|api.Stored)
	}
	if isObject {
		f.sink(text, Sink{Use: api.Object, API: api.HeaderName(name), Site: source.Syntax}, api.Parsed|api.Stored)
	}
	if !isURL && !isObject {
		f.use(value, api.Stored|api.Leaves, source)
	}
}

// headerValues returns header[name] for a header in the table, or nil.
func (f *frame) headerValues(element *flow.Node) *Value {
	if !api.IsType(element.Args[0].Type, "net/http", "Header") {
		return nil
	}
	traits, ok := api.HeaderTraits(f.headerAt(element))
	if !ok {
		return nil
	}
	return f.container(element.Type, textValue(shape.Of(traits, element.Syntax)))
}

// sinkTaggedField records text that is put in a field whose tag says how it is encoded.
func (f *frame) sinkTaggedField(field *types.Var, value *Value, store *flow.Node) {
	entry := api.DocumentFieldLike(field)
	if !value.isText() || entry == nil && !value.text.HasEscaped() || !field.IsField() {
		return
	}
	owner, site := store.Args[0].Type, siteOf(store.Args[1])
	if store.Op == flow.Store {
		owner = flow.ElementType(store.Args[0].Args[0].Type)
	}
	if entry != nil && len(entry.Path) == 1 && entry.IsTagged(owner, field, entry.Path[0]) {
		f.sink(value.text, Sink{Use: api.Object, API: entry.Traits.From, Site: site}, api.Parsed)
	}
	// go-querystring and its like escape a field with a "url" tag.
	if name := api.TagName(owner, field, "url"); name != "" && name != "-" && value.text.HasEscaped() {
		f.sink(value.text, Sink{Use: api.Text, API: "the encoder of the url tag", Site: site}, api.Taken)
	}
}
