package eval

import (
	"go/constant"
	"slices"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/flow"
)

// isEncoder reports whether the function is a home-made escaper: it loops, and writes "%" and hex digits.
func (f *frame) isEncoder() bool {
	g := f.fn.Graph
	if f.fn.Object == nil || g == nil || g.Signature.Results().Len() != 1 || !isString(g.Signature.Results().At(0).Type()) {
		return false
	}
	if !slices.ContainsFunc(g.Blocks, func(b *flow.Block) bool { return b.LoopEnd > 0 }) {
		return false
	}
	var percent, hex bool
	for n := range g.All() {
		text, _ := ConstantText(n)
		text = strings.ToLower(text)
		padded := strings.Contains(text, "%%%02x") || strings.Contains(text, "%%%.2x")
		percent = percent || padded || text == "%"
		hex = hex || padded || strings.Contains(text, "0123456789abcdef") || isNibbleMask(n.Constant()) || printsHex(n)
	}
	return percent && hex && !evidence.Suggests(f.fn.Name(), evidence.Decoder)
}

func printsHex(n *flow.Node) bool {
	return n.Op == flow.Call && n.Object().Pkg() != nil && n.Object().Pkg().Path() == "encoding/hex"
}

func isNibbleMask(value constant.Value) bool {
	return value != nil && value.Kind() == constant.Int && value.String() == "15"
}
