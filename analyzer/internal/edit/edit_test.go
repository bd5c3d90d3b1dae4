package edit

import (
	"cmp"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
)

var (
	fset    = token.NewFileSet()
	library = importer.ForCompiler(fset, "gc", nil)
)

// The other file of every package under test. A call of one of its functions stands for a fix.
const neighbour = `package p
func escape(...any) string { return "" }
func spaces(...any) string { return "" }
func unwrap(...any) string { return "" }
func drop(...any) {}
func declare(...any) {}
`

func parse(t *testing.T, source, extra string) (*analysis.Pass, *ast.File) {
	t.Helper()
	pass := &analysis.Pass{Fset: fset, ReadFile: func(string) ([]byte, error) { return []byte(source), nil }}
	for _, text := range []string{source, neighbour + extra} {
		file, err := parser.ParseFile(fset, "p.go", text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			t.Fatalf("%v in\n%s", err, text)
		}
		pass.Files = append(pass.Files, file)
	}
	pass.TypesInfo = &types.Info{
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{},
	}
	var err error
	if pass.Pkg, err = (&types.Config{Importer: library, FakeImportC: true}).Check("p", fset, pass.Files, pass.TypesInfo); err != nil {
		t.Fatalf("%v in\n%s", err, source)
	}
	return pass, pass.Files[0]
}

func open(pass *analysis.Pass, syntax *ast.File) *File { return Open(pass, syntax, OtherFiles(pass)) }

// change makes the edits that n stands for, if any.
func change(c *Change, n ast.Node) {
	switch n := n.(type) {
	case *ast.IfStmt:
		if types.ExprString(n.Cond) == "false" {
			c.Delete(n)
		}
	case *ast.CallExpr:
		switch types.ExprString(n.Fun) {
		case "escape":
			c.Rename(n, "net/url", "QueryEscape")
		case "spaces":
			c.Wrap(c.Qualify("strings", "ToLower", n.Pos())+"(", n, ")")
			c.Rename(n, "net/url", "QueryEscape")
		case "filepath.Join":
			c.Rename(n, "path", "Join")
		case "unwrap":
			c.Keep(n, n.Args[len(n.Args)-1])
		case "drop":
			c.Delete(n)
		case "declare":
			name := c.Fresh("q", n.Pos())
			c.Replace(n.Pos(), n.End(), name+" := 1"+c.NewLine(n.Pos())+"_ = "+name)
		}
	}
}

// fixAll returns source after all accepted changes, having checked that every subset of them compiles.
func fixAll(t *testing.T, source, extra string) string {
	t.Helper()
	pass, syntax := parse(t, source, extra)
	file := open(pass, syntax)
	var fixes [][]analysis.TextEdit
	for n := range ast.Preorder(syntax) {
		c := file.Change()
		change(c, n)
		if edits := file.Accept(c); edits != nil {
			fixes = append(fixes, edits)
		}
	}
	var fixed string
	for subset := range 1 << len(fixes) {
		var edits []analysis.TextEdit
		for i, fix := range fixes {
			if subset>>i&1 != 0 {
				edits = append(edits, fix...)
			}
		}
		fixed = apply(t, source, edits)
		parse(t, fixed, extra)
	}
	return fixed
}

func apply(t *testing.T, source string, edits []analysis.TextEdit) string {
	t.Helper()
	slices.SortStableFunc(edits, func(a, b analysis.TextEdit) int { return cmp.Or(cmp.Compare(a.Pos, b.Pos), cmp.Compare(a.End, b.End)) })
	edits = slices.CompactFunc(edits, func(a, b analysis.TextEdit) bool {
		return a.Pos == b.Pos && a.End == b.End && string(a.NewText) == string(b.NewText)
	})
	text, done := "", 0
	for _, e := range edits {
		file := fset.File(e.Pos)
		if file.Offset(e.Pos) < done {
			t.Fatalf("edits overlap at %s", fset.Position(e.Pos))
		}
		text += source[done:file.Offset(e.Pos)] + string(e.NewText)
		done = file.Offset(e.End)
	}
	return text + source[done:]
}

// An example is a file after "package p", with "¦" for a line break. An empty after means no change.
type example struct{ name, before, after string }

func run(t *testing.T, examples []example) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			for _, saved := range []struct{ mark, lineBreak string }{{"", "\n"}, {"\uFEFF", "\r\n"}} {
				file := func(text string) string {
					return saved.mark + strings.ReplaceAll("package p"+text+"¦", "¦", saved.lineBreak)
				}
				if got, want := fixAll(t, file(e.before), ""), file(cmp.Or(e.after, e.before)); got != want {
					t.Errorf("got  %q\nwant %q", got, want)
				}
			}
		})
	}
}

func TestChanges(t *testing.T) {
	run(t, []example{
		{"keep", `¦var _ = unwrap(1, "a")`, `¦var _ = "a"`},
		{"delete a line", `¦func f() {¦	drop()¦	println()¦}`, `¦func f() {¦	println()¦}`},
		{"delete part of a line", `¦func f() { drop(); println() }`, `¦func f() { ; println() }`},
		{"a comment beside it stays", `¦func f() {¦	drop() // why¦}`, `¦func f() {¦	 // why¦}`},
		{"a comment would be lost", `¦var _ = unwrap( /* why */ "a")`, ""},
		{"a variable would be unused", `¦func f() { x := 1; x = 2; drop(x) }`, ""},
		{"a variable only ranged into would be unused", `¦func f() { x := 1; for x = range 2 {}; drop(x) }`, ""},
		{"a parameter may be unused", `¦func f(x int) { drop(x) }`, `¦func f(x int) {  }`},
		{"the last read stays", `¦func f() { x := 1; drop(x); drop(x) }`, `¦func f() { x := 1; ; drop(x) }`},
		{"a variable goes with its reads", `¦func f() { if false { x := 1; println(x) } }`, `¦func f() {  }`},
		{"a label would be unused", `¦func f() { l: for { if false { break l } } }`, ""},
		{"overlap", `¦var _ = unwrap(unwrap("a"), "b")`, `¦var _ = "b"`},
		{"fresh names", `¦func f() {¦	declare()¦	declare()¦	q2 := 0¦	_ = q2¦}`,
			`¦func f() {¦	q := 1¦	_ = q¦	q3 := 1¦	_ = q3¦	q2 := 0¦	_ = q2¦}`},
		{"a fresh name hides nothing", `¦func f(q int) { {¦declare()¦} }`, `¦func f(q int) { {¦q2 := 1¦_ = q2¦} }`},
		{"a goto would jump over a declaration", `¦func f() { goto l; declare(); l: }`, ""},
		{"a goto may jump over a block", `¦func f() { goto l; {¦declare()¦}; l: }`, `¦func f() { goto l; {¦q := 1¦_ = q¦}; l: }`},
	})
}

func TestADeclarationStaysWhileItIsUsed(t *testing.T) {
	pass, syntax := parse(t, "package p\nfunc f() {\nx := 1\nprintln(x)\n}", "")
	file := open(pass, syntax)
	c := file.Change()
	c.Delete(syntax.Decls[0].(*ast.FuncDecl).Body.List[0])
	if edits := file.Accept(c); edits != nil {
		t.Errorf("accepted %v", edits)
	}
}

func TestOnlyTheUsersFileIsOpened(t *testing.T) {
	if open(parse(t, "// Code generated by a tool. DO NOT EDIT.\n\npackage p\n", "")) != nil {
		t.Error("opened a generated file")
	}
	pass, syntax := parse(t, "package p\n", "")
	pass.ReadFile = func(string) ([]byte, error) { return []byte("package changed\n"), nil }
	if open(pass, syntax) != nil {
		t.Error("opened a file that has changed")
	}
}
