package rule

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/edit"
)

var lostQueryEdit = &Rule{
	Name:    "lost-query-edit",
	Summary: "a change to the copy that URL.Query returns is never used",
	Why: "`URL.Query` parses `RawQuery` into a fresh map each time. Changing the map changes nothing unless it is encoded " +
		"and written back, or used in some other way.",
	Bad: `func nextPage(u *url.URL) {
	u.Query().Set("page", "2")
}`,
	Good: `func nextPage(u *url.URL) {
	query := u.Query()
	query.Set("page", "2")
	u.RawQuery = query.Encode()
}`,
	Fix: "Writes the copy back to `RawQuery`. Unsafe: encoding sorts the keys and drops pairs that do not parse, and the " +
		"URL may be shared.",
	check: checkLostQueryEdit,
}

func checkLostQueryEdit(c *checker) {
	for call := range c.calls(api.EditsValues) {
		values := call.Arg(api.Receiver)
		stmt, isStatement := call.Cursor.Parent().Node().(*ast.ExprStmt)
		source, _ := c.Source(values)
		query, _ := c.Resolve(source)
		if !isStatement || query.Model() != api.CopiesQuery || source != values && c.isReadAfter(values, call.Cursor) {
			continue
		}
		u := query.Arg(api.Receiver)
		r := c.report(call.CallExpr, "%s changes a copy of the query, so %s stays as it was; write it back to RawQuery", show(call.Fun), show(u))
		if _, inBlock := call.Cursor.Parent().Parent().Node().(*ast.BlockStmt); source == values && inBlock && c.isSimple(u) && c.Info.Types[u].Addressable() {
			r.fix("Write the query back", false, func(change *edit.Change) {
				name, newLine := change.Fresh("query", stmt.Pos()), change.NewLine(stmt.Pos())
				change.Wrap(name+" := ", values, newLine+name)
				change.Replace(stmt.End(), stmt.End(), newLine+change.Text(u)+".RawQuery = "+name+".Encode()")
			})
		}
	}
}

// isReadAfter reports whether the map in a variable can be looked at after the edit at cursor.
func (c *checker) isReadAfter(values ast.Expr, edit inspector.Cursor) bool {
	name, _ := values.(*ast.Ident)
	v, _ := c.Info.Uses[name].(*types.Var)
	if v == nil || v.Kind() != types.LocalVar || c.Def(name).Origin().Place.Pos() != v.Pos() {
		return true
	}
	if _, isAlias := c.Def(name).Origin().Expr.(*ast.CallExpr); !isAlias {
		return true
	}
	from := edit.Node().End()
	for outer := range edit.Enclosing((*ast.ForStmt)(nil), (*ast.RangeStmt)(nil), (*ast.FuncLit)(nil)) {
		if outer.Node().Pos() > v.Pos() {
			from = token.NoPos // it may run again, or at any time
		}
	}
	for _, use := range c.UsesOf(v) {
		method, _ := use.Parent().Node().(*ast.SelectorExpr)
		if method == nil {
			return true // passed on or stored, so it has another name
		}
		row := c.Row(method)
		if row == nil || row.Model != api.EditsValues && (use.Node().Pos() > from || isInLiteral(use, v)) {
			return true
		}
	}
	return false
}

// isInLiteral reports whether a use of v is in a function literal that v is declared outside of.
func isInLiteral(use inspector.Cursor, v *types.Var) bool {
	for outer := range use.Enclosing((*ast.FuncLit)(nil)) {
		return outer.Node().Pos() > v.Pos()
	}
	return false
}
