package rule

import (
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/edit"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/hint"
	"github.com/urllint/urllint/codec"
)

var percentInFormat = &Rule{
	Name:    "percent-in-format",
	Summary: "percent escapes are read as printf verbs",
	Why: "To `fmt`, the `%3A` of a URL is the verb `A` with width 3: it takes an argument and prints `%!A(...)`. That goes " +
		"for escapes in a format constant, and for any URL that is itself used as a format.",
	Bad: `func issues(page int) string {
	return fmt.Sprintf("https://example.com/issues?q=is%3Aopen&page=%d", page)
}`,
	Good: `func issues(page int) string {
	return fmt.Sprintf("https://example.com/issues?q=is%%3Aopen&page=%d", page)
}`,
	Fix: "Doubles the `%` of each escape in a literal, or calls `Print` instead of `Printf` when there are no arguments. " +
		"Safe.",
	check: checkPercentInFormat,
}

func checkPercentInFormat(c *checker) {
	for e := range nodes[*ast.CallExpr](c) {
		if len(e.Args) > 0 && !e.Ellipsis.IsValid() && strings.HasSuffix(hint.Name(e.Fun), "f") {
			c.checkFormatConstant(e)
		}
	}
	for l, h := range c.holes() {
		if l.Sink.Use != api.Format || !h.Coding.IsEncoded() || !h.Bytes.Has('%') || h.Doubt || h.Bytes.Has(0) && h.From == "" {
			continue
		}
		r := c.report(l.Sink.Site, `the format given to %s holds the result of %s, so the "%%20b" of "a%%20b" is read as a verb; pass it as an argument`, l.Sink.API, h.From).along(l)
		e, _ := l.Sink.Site.(ast.Expr)
		call, _ := c.Resolve(e)
		if name, ok := strings.CutPrefix(l.Sink.API, "fmt."); ok && !l.Sink.Foreign && l.Passed == nil && strings.HasSuffix(name, "rintf") && c.Row(call.Fun) != nil {
			if index, _ := eval.FormatIndex(call.Sig); len(call.Args) == index+1 && !c.sources(call.Args[index]).HasText("%") {
				name = strings.TrimSuffix(name, "f")
				r.fix("Use fmt."+name, true, func(change *edit.Change) { change.Rename(e.(*ast.CallExpr), "fmt", name) })
			}
		}
	}
}

func (c *checker) checkFormatConstant(e *ast.CallExpr) {
	sig, _ := c.Info.TypeOf(e.Fun).(*types.Signature)
	if sig == nil {
		return
	}
	index, ok := eval.FormatIndex(sig)
	if !ok || index >= len(e.Args) {
		return
	}
	format, _ := c.Constant(e.Args[index])
	if !strings.ContainsAny(format, "/?&") {
		return
	}
	// The escapes are no verbs if the other directives account for every argument.
	var escapes []int
	verbs := 0
	for d := range eval.Directives(format, 0) {
		if _, isEscape := codec.EscapeAt(format, d.Start); isEscape && looksLikeEscape(format[d.Start+1:]) {
			escapes = append(escapes, d.Start)
		} else if d.Arg >= 0 {
			verbs++
		}
	}
	if len(escapes) == 0 || verbs != len(e.Args)-index-1 || strings.ContainsAny(format, "[*") && strings.Contains(format, "%[") {
		return
	}
	first := format[escapes[0]:][:len("%XX")]
	r := c.report(e.Args[index], "%q in a format is read as a verb, not as %q; write %q", first, decodePercent(first), "%"+first)
	r.fix(`Double the "%" of each escape`, true, func(change *edit.Change) {
		for _, at := range escapes {
			if mark, ok := spanIn(e.Args[index], format, at, at+1); ok {
				change.Replace(mark.pos, mark.pos, "%")
			} else {
				change.Fail()
			}
		}
	})
}

// looksLikeEscape tells the hex of "%3A" and "%C3" from the "%02d" and the "%d0" of a format.
func looksLikeEscape(hex string) bool {
	return hex[0] == '0' && (hex[1] == 'A' || hex[1] == 'D') || '2' <= hex[0] && hex[0] <= '9' || 'A' <= hex[0] && hex[0] <= 'F'
}

// isFormat reports whether the expression at cursor is, or is part of, the format of a call like Printf.
func isFormat(pkg *eval.Package, cursor inspector.Cursor) bool {
	for {
		switch parent := cursor.Parent().Node().(type) {
		case *ast.BinaryExpr, *ast.ParenExpr:
			cursor = cursor.Parent()
		case *ast.CallExpr:
			call, ok := pkg.Resolve(parent)
			if !ok {
				return false
			}
			index, ok := eval.FormatIndex(call.Sig)
			return ok && call.Arg(index) == cursor.Node()
		default:
			return false
		}
	}
}
