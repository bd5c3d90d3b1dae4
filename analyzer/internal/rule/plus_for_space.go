package rule

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/edit"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/codec"
)

var plusForSpace = &Rule{
	Name:    "plus-for-space",
	Summary: "form encoding is used where \"+\" does not mean a space",
	Why: "`url.QueryEscape` and `Values.Encode` write a space as `+`. A userinfo, a `mailto:`, `otpauth:` or `data:` URL " +
		"and the file name in a `Content-Disposition` header all keep the plus sign.\n\n" +
		"With `-strict`, form encoding in text that is signed is reported too: OAuth 1 and AWS signatures need `%20`.",
	Bad: `func contact(subject string) string {
	return "mailto:help@example.com?subject=" + url.QueryEscape(subject)
}`,
	Good: `func contact(subject string) string {
	return "mailto:help@example.com?subject=" + strings.ReplaceAll(url.QueryEscape(subject), "+", "%20")
}`,
	Fix:   "Replaces `+` with `%20` in the result, which every decoder reads as a space. Safe.",
	check: checkPlusForSpace,
}

func checkPlusForSpace(c *checker) {
	for l, h := range c.holes() {
		isForm := h.From == api.FormEncoder && h.Bytes.Has('+')
		if !isForm && h.Coding != shape.QueryEscaped || !keepsPlus(l) {
			continue
		}
		result := witness(c.inputsOf(h, " "), codec.GoQuery.Encode, decodePercent)
		if result == "" || isForm && c.holdsNoSpace(h.Site) {
			continue
		}
		site, where := c.blameEscaper(l, keepsPlus), place(l)
		if l.Sink.Use == api.Signed {
			where = "signed text"
		}
		r := c.report(site, `%s%s is in %s, so %s; replace "+" with "%%20"`, show(site), origin(h, site), where, result).along(l).strictIf(l.Sink.Use == api.Signed || c.hasTameInput(h))
		if call, ok := site.(*ast.CallExpr); ok && site == h.Site && c.Row(call.Fun) != nil && l.Sink.Use != api.Signed {
			r.fix(`Replace "+" with "%20"`, true, func(change *edit.Change) {
				before, after := spacesAsEscapes(change, call)
				change.Wrap(before, call, after)
			})
		}
	}
}

func keepsPlus(l eval.Landing) bool {
	return isIn(l, shape.Userinfo|shape.Opaque|shape.Filename) || l.Sink.Use == api.Signed ||
		isIn(l, shape.Key|shape.Value) && l.State.Scheme == shape.SchemeNoPlus
}

// holdsNoSpace reports whether the url.Values that a call encodes is a local one, set only to text without spaces.
func (c *checker) holdsNoSpace(encode shape.Site) bool {
	e, _ := encode.(ast.Expr)
	call, _ := c.Resolve(e)
	name, ok := call.Arg(api.Receiver).(*ast.Ident)
	if !ok || c.Info.Uses[name] == nil {
		return false
	}
	if source, _ := c.Source(name); types.ExprString(source) != "url.Values{}" {
		return false
	}
	return !slices.ContainsFunc(c.UsesOf(c.Info.Uses[name]), func(use inspector.Cursor) bool {
		outer, _ := use.Parent().Parent().Node().(ast.Expr)
		set, _ := c.Resolve(outer)
		return use.Node() != name && (set.Model() != api.EditsValues || set.Arg(1) != nil && c.sources(set.Arg(1)).Bytes().Has(' '))
	})
}
