package flow

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"
)

const prelude = `package p
type buffer struct{}
func (*buffer) write(string) {}
type record struct{ f, g string }
func use(any) {}
func fill(any) {}
func valid(string) bool
func check(string) error
func pair() (string, string)
func f(x string, r record, c, d bool, list []string, set map[string]bool, ch chan string, v any) (named string) {
`

// reaching describes the definitions that reach the argument of use, or the result at a bare return.
func reaching(t *testing.T, body string) string {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", prelude+body+"\nreturn \"\"\n}", parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{},
		Uses: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{},
	}
	if _, err := new(types.Config).Check("p", fset, []*ast.File{file}, info); err != nil {
		t.Fatal(err)
	}
	decl := file.Decls[len(file.Decls)-1]
	graph := Build(decl, info, func(t types.Type) bool { return t != nil && strings.HasSuffix(t.String(), "p.buffer") })
	var def *Def
	for n := range ast.Preorder(decl) {
		if call, ok := n.(*ast.CallExpr); ok && types.ExprString(call.Fun) == "use" {
			def = graph.At(call.Args[0])
		} else if stmt, ok := n.(*ast.ReturnStmt); ok && len(stmt.Results) == 0 {
			def = graph.Results(stmt)[0]
		}
	}
	return describe(def, map[*Def]bool{})
}

func describe(def *Def, open map[*Def]bool) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(alternatives(def, open)))), " | ")
}

func alternatives(def *Def, open map[*Def]bool) []string {
	switch {
	case def == nil || def.Kind == Entry:
		return []string{"entry"}
	case open[def]:
		return []string{"again"}
	case def.Kind == Zero:
		return []string{"zero"}
	case def.Kind == Loop && def.Other == nil:
		return alternatives(def.Prev, open)
	}
	open[def] = true
	defer delete(open, def)
	if def.Kind == Merge || def.Kind == Loop {
		return append(alternatives(def.Prev, open), alternatives(def.Other, open)...)
	}
	text := map[Kind]string{
		Append: "+= ", Element: "[]= ", RangeKey: "key of ", RangeValue: "value of ", Call: "given to ", Equal: "== ", Passed: "passed ", Failed: "failed ",
	}[def.Kind] + types.ExprString(def.Expr)
	if def.Kind == Assign && def.Index >= 0 {
		text += "." + string(rune('0'+def.Index))
	}
	if def.Prev != nil {
		text = "(" + describe(def.Prev, open) + ") " + text
	}
	return []string{text}
}

func TestReachingDefinitions(t *testing.T) {
	for _, test := range []struct{ body, want string }{
		{`use(x)`, `entry`},
		{`var s string; use(s)`, `zero`},
		{`x = "a"; x = "b"; use(x); x = "c"`, `"b"`},
		{`x = "a"; x += "b"; use(x)`, `("a") += "b"`},
		{`_, x = pair(); use(x)`, `pair().1`},
		{`x = "a"; { x := "b"; _ = x }; use(x)`, `"a"`},
		{`list[0] = "a"; use(list)`, `(entry) []= "a"`},
		{`named = "a"; return`, `"a"`},
		{`fill(&x); use(x)`, `(entry) given to fill(&x)`},
		{`var b buffer; b.write(x); use(b)`, `(zero) given to b.write(x)`},

		{`if c { x = "a" }; use(x)`, `"a" | entry`},
		{`if c { x = "a" } else { x = "b" }; use(x)`, `"a" | "b"`},
		{`if c { x = "a" } else { use(x) }`, `entry`},
		{`if c { x = "a"; return x }; use(x)`, `entry`},
		{`if c { x = "a"; panic(x) }; use(x)`, `entry`},
		{`switch { case c: x = "a"; case d: x = "b" }; use(x)`, `"a" | "b" | entry`},
		{`switch { case c: x = "a"; default: x = "b" }; use(x)`, `"a" | "b"`},
		{`switch { default: x = "a"; if c { break }; x = "b" }; use(x)`, `"a" | "b"`},
		{`select { case x = <-ch: case ch <- x: x = "a" }; use(x)`, `"a" | <-ch`},
		{`switch s := v.(type) { case string: use(s) }`, `v`},

		{`for _, s := range list { use(s) }`, `value of list`},
		{`for s := range set { use(s) }`, `key of set`},
		{`for c { x += "a" }; use(x)`, `(again) += "a" | entry`},
		{`for c { use(x); x = "a" }`, `"a" | entry`},
		{`for c { x = "a"; use(x); x = "b" }`, `"a"`},
		{`for c { use(x); x = "a"; break }`, `entry`},
		{`for c { use(x); x = "a"; if d { continue }; x = "b" }`, `"a" | "b" | entry`},
		{`outer: for c { for d { x = "a"; break outer }; x = "b" }; use(x)`, `"a" | "b" | entry`},

		{`r.f = "a"; r.g = "b"; use(r.f)`, `"a"`},
		{`r.f = "a"; r = record{}; use(r.f)`, `entry`},
		{`x = "a"; go func() { use(x) }()`, `"a"`},
		{`x = "a"; fill(func() { x = "b" }); use(x)`, `"a" | "b"`},

		{`if x == "a" { use(x) }`, `(entry) == "a"`},
		{`if x != "a" { use(x) }`, `entry`},
		{`if x != "a" && x != "b" { return "" }; use(x)`, `(entry) == "a" | (entry) == "b"`},
		{`switch x { case "a", "b": use(x) }`, `(entry) == "a" | (entry) == "b"`},
		{`if !valid(x) { return "" }; use(x)`, `(entry) passed valid(x)`},
		{`if !valid(x) { use(x) }`, `(entry) failed valid(x)`},
		{`if err := check(x); err != nil { return "" }; use(x)`, `(entry) passed check(x)`},
		{`if set[x] { use(x) }`, `(entry) passed set[x]`},
		{`ok := valid(x); x = "a"; if ok { use(x) }`, `"a"`},
		{`if x == "a" { fill(1) }; use(x)`, `entry`},
	} {
		if got := reaching(t, test.body); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.body, got, test.want)
		}
	}
}
