// Package hover explains the URL expression under an editor's cursor.
package hover

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/analyzer/internal/solve"
	"github.com/urllint/urllint/codec"
)

// Describe returns Markdown that explains the URL expression at pos, and its extent.
func Describe(pkg *solve.Package, root inspector.Cursor, pos token.Pos) (markdown string, start, end token.Pos) {
	pkg.Solve()
	if pkg.InTest(pos) {
		pkg.SolveTests()
	}
	cursor, ok := root.FindByPos(pos, pos)
	if !ok {
		return "", token.NoPos, token.NoPos
	}
	for enclosing := range cursor.Enclosing() {
		e, ok := enclosing.Node().(ast.Expr)
		if !ok {
			break
		}
		if !flow.IsString(pkg.Info.TypeOf(e)) {
			continue
		}
		if text, ok := pkg.Text(e).Constant(); ok && codec.HasEscapes(text) {
			markdown, start, end = "Decoded: "+code(codec.DecodeLenient(text, codec.Percent)), e.Pos(), e.End()
		}
		if _, isPart := enclosing.Parent().Node().(*ast.BinaryExpr); isPart || isFormat(pkg, enclosing) {
			continue
		}
		if table := partsTable(pkg, e); table != "" {
			return strings.TrimSpace(table + "\n" + markdown), e.Pos(), e.End()
		}
	}
	return markdown, start, end
}

func isFormat(pkg *solve.Package, cursor inspector.Cursor) bool {
	call, ok := cursor.Parent().Node().(*ast.CallExpr)
	if !ok {
		return false
	}
	signature, ok := pkg.Info.TypeOf(call.Fun).(*types.Signature)
	if !ok {
		return false
	}
	index, ok := eval.FormatIndex(signature)
	return ok && index < len(call.Args) && call.Args[index] == cursor.Node()
}

// partsTable lists the pieces of e with their parts, or returns "" if e is not URL text.
func partsTable(pkg *solve.Package, e ast.Expr) string {
	from := shape.State{Parts: shape.Start}
	if slices.ContainsFunc(pkg.Landings(), func(l solve.Landing) bool {
		return l.Sink.Use.IsURLText() && l.State.Evidence == shape.Sure && shape.Here(l.Operand) && e.Pos() <= l.Operand.Pos() && l.Operand.End() <= e.End() && l.Operand != e
	}) {
		from.Evidence = shape.Sure
	}
	var rows []string
	walker := shape.Walker[struct{}]{Visit: func(_ struct{}, stop shape.Stop) {
		for _, row := range describeStop(pkg, stop) {
			if !slices.Contains(rows, row) {
				rows = append(rows, row)
			}
		}
	}}
	if end := walker.Walk(struct{}{}, pkg.Text(e).Bounded(), shape.Place{State: from}, nil); end.Evidence != shape.Sure || end.Parts&(shape.Start|shape.Base) != 0 {
		return ""
	}
	return "| Part | Text | State |\n| --- | --- | --- |\n" + strings.Join(rows, "\n") + "\n"
}

var partNames = map[shape.Part]string{
	shape.Start: "start", shape.Base: "start", shape.Authority: "host", shape.Userinfo: "userinfo", shape.Path: "path",
	shape.Key: "query", shape.Value: "query", shape.Fragment: "fragment", shape.Opaque: "body", shape.Filename: "file name",
}

func describeStop(pkg *solve.Package, stop shape.Stop) []string {
	row := func(part, text, state string) string {
		if part == "" {
			part = "unknown"
		}
		return fmt.Sprintf("| %s | %s | %s |", part, code(text), state)
	}
	if h := stop.Piece.Hole; h != nil {
		site := stop.Operand
		if !shape.Here(site) {
			site = h.Site
		}
		return []string{row(partNames[stop.Part()], nameOf(site), describeValue(pkg.Expand(stop.Piece)))}
	}
	// Cut constant text where the part changes; a delimiter goes with the part it ends.
	var rows []string
	text, from, part := stop.Piece.Text, 0, ""
	for i, state := range stop.State.Scan(text) {
		if next := partNames[state.Parts]; next != part {
			if i > from {
				rows = append(rows, row(part, text[from:i], "constant"))
			}
			from, part = i, next
		}
	}
	if from < len(text) {
		rows = append(rows, row(part, text[from:], "constant"))
	}
	return rows
}

var codingNames = map[shape.Coding]string{
	shape.Unknown: "not known to be encoded", shape.Plain: "plain text", shape.Decoded: "decoded", shape.Wire: "URL text",
	shape.QueryEscaped: "escaped for a query", shape.PathEscaped: "escaped for a path segment", shape.Escaped: "escaped for any part",
	shape.HalfEscaped: "partly escaped", shape.HTMLEscaped: "escaped for HTML",
}

func describeValue(value *shape.Shape) string {
	var states []string
	for h := range value.Holes() {
		if !h.Coding.IsEncoded() && !h.Bytes.HasAny(" %&+/?#") {
			states = append(states, "harmless")
		} else {
			states = append(states, codingNames[h.Coding])
		}
	}
	if slices.Sort(states); len(states) == 0 {
		return "constant"
	}
	return strings.Join(slices.Compact(states), ", or ")
}

func nameOf(site shape.Site) string {
	switch site := site.(type) {
	case ast.Expr:
		return types.ExprString(site)
	case *eval.Slot:
		return site.Name()
	}
	return "the value"
}

// code returns text as a Markdown code span that cannot end early or break a table.
func code(text string) string {
	quoted := fmt.Sprintf("%q", text)
	return "`" + strings.NewReplacer("`", `\x60`, "|", `\|`).Replace(quoted[1:len(quoted)-1]) + "`"
}
