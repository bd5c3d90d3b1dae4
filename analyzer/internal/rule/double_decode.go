package rule

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/edit"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

var doubleDecode = &Rule{
	Name:    "double-decode",
	Summary: "text that is already decoded is decoded again",
	Why: "`URL.Path`, `URL.Query`, `FormValue`, `PathValue` and most routers hand over decoded text. Decoding it again " +
		"turns a literal `%41` into `A`, fails on `100%`, and lets `%252e%252e` past a check for `..`.\n\n" +
		"chi, echo, and gin or gorilla/mux with certain settings hand over encoded text for some or all requests; " +
		"their parameters are then not reported. Decoding only to compare the result with the input is not reported.",
	Bad: `func search(r *http.Request) (string, error) {
	return url.QueryUnescape(r.FormValue("q"))
}`,
	Good: `func search(r *http.Request) (string, error) {
	return r.FormValue("q"), nil
}`,
	Fix:   `Removes the call and the test of its error. Unsafe: a client may have learnt to encode twice.`,
	check: checkDoubleDecode,
}

func checkDoubleDecode(c *checker) {
	for l, h := range c.holes() {
		if !l.Sink.Use.Decodes() || h.Coding != shape.Decoded || isExcused(l) || isOwnInput(l) {
			continue
		}
		if l.Sink.Optional && c.mentions(l.Sink.Site, named(api.RawPath)) {
			continue // the right way to read a parameter of chi or echo
		}
		if c.isProbe(l.Sink.Site) {
			continue
		}
		// A decoder that also gets encoded text is right; this caller is not.
		others := c.bySink[l.Sink.Site]
		site := l.Sink.Site
		if slices.ContainsFunc(others, func(other eval.Landing) bool { return other.Piece.Hole.Coding.IsEncoded() }) {
			site = l.Passed
		}
		decode := decodePercent
		if l.Sink.Use == api.QueryDecoder {
			decode = decodeForm
		}
		r := c.report(site, "%s decodes the result of %s, which is decoded already, so %s", l.Sink.API, h.From, witness([]string{"a+b", "a%41"}, decode)).along(l)
		r.strictIf(h.Inner != nil && (l.Sink.Optional || !l.Alone)) // decoding until nothing changes is deliberate
		if l.Alone && !l.Sink.Foreign && h.Unless == "" {
			c.offerNoDecode(r, site.(*ast.CallExpr))
		}
	}
}

// isProbe reports whether the result of a decoder is compared with its input, to see if there was anything to decode.
func (c *checker) isProbe(decoder shape.Site) bool {
	call, ok := decoder.(*ast.CallExpr)
	cursor, found := c.Cursor(decoder)
	if !ok || !found || len(call.Args) != 1 {
		return false
	}
	stmt, ok := cursor.Parent().Node().(*ast.AssignStmt)
	if !ok {
		return false
	}
	for test := range within[*ast.BinaryExpr](c.declaration(cursor)) {
		if test.Op != token.ADD && isPair(test.X, test.Y, call.Args[0], stmt.Lhs[0]) {
			return true
		}
	}
	return false
}

// offerNoDecode rewrites "x, err := decode(s)" and the "if err != nil" after it to "x := s".
func (c *checker) offerNoDecode(r *report, call *ast.CallExpr) {
	cursor, _ := c.Cursor(call)
	stmt, ok := cursor.Parent().Node().(*ast.AssignStmt)
	if _, inBlock := cursor.Parent().Parent().Node().(*ast.BlockStmt); !ok || !inBlock || len(stmt.Lhs) != 2 {
		return
	}
	name, _ := stmt.Lhs[0].(*ast.Ident)
	errName, _ := stmt.Lhs[1].(*ast.Ident)
	if name == nil || errName == nil || c.Info.Defs[name] == nil {
		return
	}
	var test *ast.IfStmt
	if next, ok := cursor.Parent().NextSibling(); ok && errName.Name != "_" {
		test, _ = next.Node().(*ast.IfStmt)
		if test == nil || test.Init != nil || test.Else != nil || types.ExprString(test.Cond) != errName.Name+" != nil" {
			return
		}
		// Later statements must not need the declaration, nor this value.
		for _, use := range c.UsesOf(c.Info.ObjectOf(errName)) {
			if use.Node().Pos() > test.End() && c.Info.Defs[errName] != nil {
				return
			}
		}
	} else if errName.Name != "_" {
		return
	}
	r.fix("Remove the second decode", false, func(change *edit.Change) {
		change.Replace(name.End(), errName.End(), "")
		change.Keep(call, call.Args[0])
		if test != nil {
			change.Delete(test)
		}
	})
}
