package rule

import (
	"slices"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// readers is how a package reads URL text back, which may match a mistake in how it writes it.
type readers struct {
	// byHand says why a change to the bytes of any URL could matter to this package, if it could.
	byHand string
	// encodedTwice and decodedTwice hold the keys of the values that get a second layer, and that lose one.
	encodedTwice, decodedTwice map[string]bool
	// plusInPath says that some path is decoded as a form; ownInput, that a helper does so to its parameter.
	plusInPath, ownInput bool
}

func (c *checker) readBack() *readers {
	if c.readers != nil {
		return c.readers
	}
	c.readers = &readers{byHand: c.findReader(), encodedTwice: map[string]bool{}, decodedTwice: map[string]bool{}}
	for l, h := range c.holes() {
		_, isInput := h.Site.(*eval.Slot)
		switch {
		case l.Sink.Use.Decodes() && h.Coding == shape.Decoded:
			c.readers.decodedTwice[c.readKey(h)] = true
		case l.Sink.Use.Escapes() && h.Coding.IsEscaped():
			c.readers.encodedTwice[c.writtenKey(l)] = true
		case l.Sink.Use == api.QueryDecoder && ofKind(shape.KindPath, shape.KindSegment)(h):
			c.readers.plusInPath = true
		case l.Sink.Use == api.QueryDecoder && isInput && h.Kind == shape.KindText:
			c.readers.ownInput = true
		}
	}
	return c.readers
}

// readKey returns the k of r.FormValue(k), or "".
func (c *checker) readKey(h *shape.Hole) string { return c.at(h.Site).arg(0).constant() }

// writtenKey returns the k of values.Set(k, text), or "".
func (c *checker) writtenKey(l landing) string {
	if key := api.KeyWrittenBy(l.Sink.API); key != "" {
		return key
	}
	if call := c.at(l.Sink.Site); call.arg(1).exists() {
		return call.arg(0).constant()
	}
	return ""
}

// reader returns why something in sight may depend on the very bytes of a URL, or "".
func (c *checker) reader() string { return c.readBack().byHand }

func (c *checker) findReader() string {
	switch {
	case c.engine.Uses(api.Unescapes):
		return "code in sight decodes URL text by hand, and may expect it as it is"
	case c.engine.Uses(api.EditsRequest):
		return "code in sight rewrites the URL or the form of a request"
	}
	for _, call := range c.apiCalls {
		if c.readsEncodedText(call.value) || editsEscapes(call.value) {
			return "code in sight reads or edits encoded text by hand"
		}
	}
	if slices.ContainsFunc(c.byOp[flow.Field], c.readsEncodedText) {
		return "code in sight reads or edits encoded text by hand"
	}
	return ""
}

// readsEncodedText matches u.RawQuery and u.EscapedPath(), unless they are only sent on or printed.
func (c *checker) readsEncodedText(v value) bool {
	if v.row() == nil || !flow.IsString(v.Type) || v.does(api.EncodesValues) {
		return false
	}
	h := v.text().Sole()
	return h != nil && h.Coding == shape.Wire && h.Site == v.site() && c.engine.Fates(v.site())&(api.Edited|api.Compared|api.Tested|api.Leaves) != 0
}

// editsEscapes matches strings.ReplaceAll(s, "+", " ") and its like.
func editsEscapes(call value) bool {
	operands := call.Args
	if call.does(api.NewReplacer) {
		operands = call.arg(0).Args
	} else if !call.does(api.Replace, api.Split, api.Cut) {
		return false
	}
	return slices.ContainsFunc(operands, func(n *flow.Node) bool {
		text := call.to(n).constant()
		return text == "+" || strings.HasPrefix(text, "%")
	})
}

// mayFollowQuery reports whether the base that a landing comes after can hold a "?".
func (c *checker) mayFollowQuery(l landing) bool {
	if c.queryBases == nil {
		c.queryBases = map[int]bool{}
		for base, text := range c.texts() {
			if base.State.Parts&(shape.Start|shape.Base|shape.Authority) != 0 && strings.Contains(text, "?") {
				c.queryBases[base.Flow] = true
			}
		}
	}
	return l.State.HasBase && c.queryBases[l.Flow]
}

// isNamedAlong reports whether any name that the text of a landing has on its way suggests one of the classes.
func (c *checker) isNamedAlong(l landing, classes ...evidence.Class) bool {
	return slices.ContainsFunc(c.namesAlong(l), func(name string) bool { return evidence.Suggests(name, classes...) })
}
