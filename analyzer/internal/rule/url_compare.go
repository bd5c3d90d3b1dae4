package rule

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/edit"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/hint"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/codec"
)

var urlCompare = &Rule{
	Name:    "url-compare",
	Summary: "URLs are compared without being normalised",
	Why: "One resource has many spellings: `HTTP://Example.com:80/%7Ea` is `http://example.com/~a`. `URL.String` keeps " +
		"them apart, `==` on `*url.URL` compares addresses, and `strings.EqualFold` merges paths that differ.\n\n" +
		"Exact comparison of strings is often required, as for OAuth redirect URIs, so by default both sides must have " +
		"been parsed. `-strict` adds one parsed side, and a URL's text as the key of any map, rather than of a set of " +
		"freshly parsed URLs.",
	Bad: `func same(a, b *url.URL) bool {
	return a.String() == b.String()
}`,
	Good: `func same(a, b *url.URL) bool {
	return strings.EqualFold(a.Host, b.Host) && a.EscapedPath() == b.EscapedPath()
}`,
	Fix: "Calls `codec.Equivalent` from this module, only in a package that imports it already. Unsafe: an exact match may " +
		"be meant.",
	check: checkURLCompare,
}

func checkURLCompare(c *checker) {
	for e, cursor := range nodes[*ast.BinaryExpr](c) {
		if e.Op != token.EQL && e.Op != token.NEQ {
			continue
		}
		switch t := c.Info.TypeOf(e.X); {
		case t == nil || c.Info.Types[e.X].IsNil() || c.Info.Types[e.Y].IsNil():
		case api.IsType(t, "net/url", "URL"):
			c.checkURLValues(e, cursor)
		case eval.IsString(t):
			c.checkURLTexts(e)
		}
	}
	for call := range c.calls(api.EqualFold) {
		if len(call.Args) == 2 && c.printedURL(call.Args[0]) != nil && c.printedURL(call.Args[1]) != nil {
			c.report(call.CallExpr, `%s takes "/a" for "/A", yet tells "/~a" from "/%%7Ea"; use codec.Equivalent`, call.Row.Name)
		}
	}
	for e := range nodes[*ast.IndexExpr](c) {
		if _, isPointer := c.Info.TypeOf(e.Index).(*types.Pointer); isPointer && c.isFreshURL(e.Index) && !c.isAssigned(e) {
			c.report(e.Index, "%s is looked up by its address, so two parses of one URL differ; use codec.Normalize", show(e.Index))
		}
		if !c.printsURLs || !eval.IsString(c.Info.TypeOf(e.Index)) {
			continue
		}
		source, _ := c.Source(e.Index)
		if call, _ := c.Resolve(source); call.Model() == api.PrintsURL && c.printedURL(source) != nil {
			// Parsing a URL only to print it as the key of a set shows that equivalence was meant.
			c.report(source, "%s is a key, so %s get one entry each; use codec.Normalize", show(source), twoSpellings).
				strictIf(!c.isFreshURL(call.Arg(api.Receiver)) || !isSet(c.Info.TypeOf(e)))
		}
	}
}

const twoSpellings = `"http://h/~a" and "http://H:80/%7Ea"`

func (c *checker) checkURLValues(e *ast.BinaryExpr, cursor inspector.Cursor) {
	if c.isGlobal(e.X) || c.isGlobal(e.Y) {
		return // a sentinel
	}
	if _, isPointer := c.Info.TypeOf(e.X).(*types.Pointer); !isPointer {
		if _, isZero := ast.Unparen(e.Y).(*ast.CompositeLit); !isZero {
			c.report(e, "%s compares fields as written and User by address, so %s differ; use codec.Equivalent", show(e), twoSpellings)
		}
		return
	}
	// A test of identity is often a short cut before a real comparison, or looks for a change.
	if c.isFollowedUp(e, cursor) || c.isRemembered(e, cursor) {
		return
	}
	c.report(e, "%s compares addresses, so two parses of one URL differ; use codec.Equivalent", show(e))
}

func (c *checker) isGlobal(e ast.Expr) bool {
	name, _ := e.(*ast.Ident)
	v, _ := c.Info.Uses[name].(*types.Var)
	return v != nil && v.Kind() == types.PackageVar
}

// isFollowedUp reports whether the function goes on to look inside both operands, or to hand both to another.
func (c *checker) isFollowedUp(e *ast.BinaryExpr, cursor inspector.Cursor) bool {
	seen := map[string]bool{}
	for n := range c.declaration(cursor).Preorder((*ast.SelectorExpr)(nil), (*ast.CallExpr)(nil), (*ast.StarExpr)(nil)) {
		if n.Node().Pos() < e.Pos() {
			continue
		}
		switch n := n.Node().(type) {
		case *ast.SelectorExpr:
			seen[types.ExprString(n.X)] = true
		case *ast.StarExpr:
			seen[types.ExprString(n.X)] = true
		case *ast.CallExpr:
			for _, arg := range n.Args {
				seen[types.ExprString(arg)] = true
			}
		}
	}
	return seen[types.ExprString(e.X)] && seen[types.ExprString(e.Y)]
}

func (c *checker) checkURLTexts(e *ast.BinaryExpr) {
	x, isFixedX := c.Constant(e.X)
	y, isFixedY := c.Constant(e.Y)
	if isFixedX || isFixedY {
		if isFixedX && isFixedY && x != y && strings.Contains(x, "://") && codec.Equivalent(x, y) {
			c.report(e, "%q and %q are the same URL but differ as strings; use codec.Equivalent", x, y)
		}
		return
	}
	if !c.printsURLs {
		return
	}
	a, b := c.printedURL(e.X), c.printedURL(e.Y)
	if a == nil && b == nil || (a == nil || b == nil || a == b) && c.mentions(e, modelled(api.ParsesURL)) {
		return
	}
	if a != nil && b != nil && c.isChangeTest(a, b) || isNamed(hint.IsRedirectURI, e.X, e.Y) {
		return
	}
	r := c.report(e, "%s compares URLs as written, so %s differ; use codec.Equivalent", show(e), twoSpellings)
	r.strictIf(a == nil || b == nil || a == b || !c.isBeside(a.Site, e) || !c.isBeside(b.Site, e))
	const codecPath = "github.com/urllint/urllint/codec"
	if slices.ContainsFunc(c.Types.Imports(), func(pkg *types.Package) bool { return pkg.Path() == codecPath }) {
		r.fix("Use codec.Equivalent", false, func(change *edit.Change) {
			negation := map[token.Token]string{token.NEQ: "!"}[e.Op]
			change.Wrap(negation+change.Qualify(codecPath, "Equivalent", e.Pos())+"(", e, ")")
			change.Replace(e.X.End(), e.Y.Pos(), ", ")
		})
	}
}

// isChangeTest reports whether two prints are of one URL before and after something, such as an edit or a redirect.
func (c *checker) isChangeTest(a, b *shape.Hole) bool {
	x, y := show(a.Site), show(b.Site)
	return a != b && x == y || strings.Contains(x+y, ".Request.URL.")
}

// isBeside reports whether two sites are in one declaration.
func (c *checker) isBeside(a, b shape.Site) bool {
	first, ok := c.Cursor(a)
	second, found := c.Cursor(b)
	return ok && found && c.declaration(first) == c.declaration(second)
}

// printedURL returns the call of URL.String that e can hold, if the URL was not normalised first.
func (c *checker) printedURL(e ast.Expr) *shape.Hole {
	if hint.IsNormaliser(hint.Name(e)) {
		return nil
	}
	return c.holeOf(e, func(h *shape.Hole) bool {
		return h.From == "URL.String" && h.Kind == shape.KindURL && !h.Cut && !c.isNormalised(h.Site)
	})
}

// isNormalised reports whether the function that prints a URL also rewrites one, or got it from a normaliser.
func (c *checker) isNormalised(printed shape.Site) bool {
	cursor, ok := c.Cursor(printed)
	if !ok {
		return true
	}
	return c.callsNamed(printed, hint.IsNormaliser) || len(c.Beside(cursor, "URL.Host"))+len(c.Beside(cursor, api.PathField)) > 0
}

// isRemembered reports whether the function assigns one operand of a comparison to the other.
func (c *checker) isRemembered(e *ast.BinaryExpr, cursor inspector.Cursor) bool {
	for stmt := range within[*ast.AssignStmt](c.declaration(cursor)) {
		if isPair(stmt.Lhs[0], stmt.Rhs[0], e.X, e.Y) {
			return true
		}
	}
	return false
}

// isSet reports whether a map with this type of element only records that a key was seen.
func isSet(element types.Type) bool {
	if tuple, ok := element.(*types.Tuple); ok {
		element = tuple.At(0).Type()
	}
	return element != nil && (element.String() == "bool" || element.String() == "struct{}")
}

func (c *checker) isFreshURL(e ast.Expr) bool {
	if e == nil {
		return false
	}
	source, _ := c.Source(e)
	call, _ := c.Resolve(source)
	return call.Model() == api.ParsesURL
}
