package eval

import (
	"go/types"
	"net/textproto"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// An apiCall is a call of a function in the table. Its arguments count as the table's do.
type apiCall struct {
	*frame
	*call
	row   *api.Row
	first int // the place of argument 0, after any receiver
}

func (c apiCall) arg(index int) *Value {
	if i := c.first + index; i >= 0 && i < len(c.args) {
		return c.args[i]
	}
	return nil
}

func (c apiCall) argNode(index int) *flow.Node { return c.call.node(c.first + index) }

func (c apiCall) argSite(index int) shape.Site {
	if site := siteOf(c.argNode(index)); site != nil {
		return site
	}
	return c.site
}

func (c apiCall) text(index int) *shape.Shape { return c.heap.textOf(c.arg(index)) }

func (c apiCall) constant(index int) (string, bool) {
	if c.arg(index) == nil {
		return "", false
	}
	return c.text(index).Constant()
}

func (c apiCall) last() int { return len(c.args) - c.first - 1 }

func (c apiCall) resultType() types.Type {
	if len(c.results) == 0 {
		return nil
	}
	return c.results[0]
}

func (f *frame) modelled(target callee, general *call) []*Value {
	c := apiCall{frame: f, call: general, row: target.row}
	if target.hasReceiver {
		c.first = 1
	}
	if !f.isTrial && !general.isReplay && f.node.Syntax == general.site && f.node.Op == flow.Call {
		f.events.APICalls = append(f.events.APICalls, f.node)
	}
	c.sinkArguments()
	c.useArguments()
	results := c.templateModel()
	if results == nil {
		results = c.containerModel()
	}
	if results == nil {
		results = c.textModel()
	}
	if results == nil {
		for _, arg := range c.args {
			f.escape(arg, c.site)
		}
		return f.unknownResults(target, general)
	}
	for i := range general.results {
		if i >= len(results) {
			results = append(results, lost.value)
		}
		results[i] = tracked(general.results[i], results[i])
	}
	return results
}

func (c apiCall) headerName() string {
	name, _ := c.constant(0)
	return textproto.CanonicalMIMEHeaderKey(name)
}

// sinkArguments records the arguments that the API reads as some kind of text.
func (c apiCall) sinkArguments() {
	for _, param := range c.row.Takes {
		if use, ok := c.useOf(param); ok {
			c.sinkArgument(param.Index, use)
		}
		if param.Use == api.Header && param.Index != api.Receiver && api.IsObjectHeader(c.headerName()) {
			c.sinkArgument(param.Index, api.Object)
		}
	}
	sep, _ := c.constant(1)
	switch model := c.row.Model; {
	case model == api.Split || model == api.Cut || model == api.Index && sep == "=":
		if use, ok := splits[sep]; ok {
			c.sinkArgument(0, use)
		}
	case model == api.TrimPrefix && strings.HasSuffix(sep, "="):
		c.sinkArgument(0, api.SplitPair)
	}
}

var splits = map[string]api.Use{"&": api.SplitPairs, "=": api.SplitPair, "/": api.SplitPath}

// useOf returns how this call uses an argument, if it does.
func (c apiCall) useOf(param api.Param) (api.Use, bool) {
	switch contentType, _ := c.constant(param.Index - 1); {
	case param.Index == api.Receiver:
		return param.Use, false
	case param.Use == api.Header:
		return api.URL, api.IsURLHeader(c.headerName())
	case param.Use == api.Body:
		return api.Body, !api.IsOtherThanForm(contentType)
	case param.Use == api.ModalDecoder:
		mode, isKnown := constantIndex(c.argNode(param.Index + 1))
		if mode == api.FormMode {
			return api.QueryDecoder, true
		}
		return api.PathDecoder, isKnown
	case param.Use == api.Format:
		return api.Format, c.argNode(param.Index).Constant() == nil
	}
	return param.Use, true
}

func (c apiCall) sinkArgument(index int, use api.Use) {
	sink := Sink{Use: use, API: c.row.Name, Site: c.site}
	if header, _ := c.row.Take(index); header == api.Header && use == api.Object {
		sink.API = api.HeaderName(c.headerName())
	}
	if use.Escapes() || use.Decodes() {
		sink.Optional = c.isOptional(c.frame.node.Block)
	} else if use == api.Format {
		sink.Optional = isCountedFirst(c.argNode(index+1), c.frame.node.Block)
	}
	text := c.text(index)
	switch isList := isContainer(c.typeOf(c.first + index)); {
	case c.row.Model == api.Sprintf && use != api.Format:
		text = c.sprintf(index)
	case isList && use == api.Elements && api.JoinsElements(c.row.Name):
		text = text.Apply(shape.Edit{Verb: shape.Join, New: "/"})
	case isList:
		text = c.contents(c.arg(index)).element().Text()
	case use.IsURLText():
		text = shape.Append(shape.Empty, hinted(text, c.argNode(index)), c.argSite(index))
	}
	fate := use.Fate()
	if fate == api.Parsed && (c.row.Fate == api.Sent || c.headerName() == "Location" || c.onlySendsParsed()) {
		fate = api.Sent
	}
	c.sink(text, sink, fate)
}

// useArguments records the fates of the arguments that are no sinks.
func (c apiCall) useArguments() {
	for i := -c.first; i <= c.last(); i++ {
		if use, isTaken := c.row.Take(i); isTaken && use != api.Format {
			if _, isSunk := c.useOf(api.Param{Index: i, Use: use}); isSunk {
				continue
			}
		}
		c.use(c.arg(i), c.fateOf(i), c.argNode(i))
	}
}

func (c apiCall) fateOf(index int) api.Fate {
	switch model := c.row.Model; {
	case c.row.KeepsRest && index > 0:
		return api.Stored | api.Leaves
	case c.row.Fate&^api.Sent != 0:
		return c.row.Fate
	case model == api.Fixed && c.row.Gives == nil:
		return api.Leaves
	case (model == api.Contains || model == api.Index || model == api.HasSuffix) && index == 1:
		return api.Tested | api.Sought
	case model.IsTest():
		return api.Tested
	case model == api.DiskJoin || model == api.Fixed || model == api.SplitsHost || model == api.PrintsDigest || model == api.GetsValue || model == api.ValueOf:
		return api.Compared
	case model == api.WithValue:
		return api.Stored
	case (model == api.Trims || model == api.TrimPrefix) && c.trimsSlashes():
		return 0
	case model.IsEdit() && (index != 2 || model != api.Replace): // a replacement goes on in the result
		return api.Edited
	}
	return 0
}

// trimsSlashes matches strings.TrimPrefix(path, "/"), which joins URL text and leaves its values alone.
func (c apiCall) trimsSlashes() bool {
	cut, ok := c.constant(1)
	return ok && cut == "/"
}
