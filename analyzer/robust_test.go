package analyzer_test

import (
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"strings"
	"testing"

	"github.com/urllint/urllint/analyzer"
)

// damages are what code looks like while it is being typed.
var damages = map[string]func(ast.Node){
	"no arguments":      onCall(func(call *ast.CallExpr) { call.Args, call.Ellipsis = nil, token.NoPos }),
	"one too few":       onCall(func(call *ast.CallExpr) { call.Args = call.Args[:max(1, len(call.Args)-1)] }),
	"one too many":      onCall(func(call *ast.CallExpr) { call.Args = append(call.Args, call.Args[0]) }),
	"unknown argument":  onCall(func(call *ast.CallExpr) { call.Args[0] = ast.NewIdent("unknown") }),
	"number for a text": onCall(func(call *ast.CallExpr) { call.Args[len(call.Args)-1] = &ast.BasicLit{Kind: token.INT, Value: "1"} }),
	"unknown types": func(n ast.Node) {
		if field, ok := n.(*ast.Field); ok {
			if _, isMethod := field.Type.(*ast.FuncType); !isMethod {
				field.Type = ast.NewIdent("unknown")
			}
		}
	},
	"uneven assignments": func(n ast.Node) {
		if stmt, ok := n.(*ast.AssignStmt); ok && !isTypeSwitchGuard(stmt) {
			stmt.Lhs = append(stmt.Lhs, ast.NewIdent("extra"))
		}
	},
	"uneven returns": func(n ast.Node) {
		if stmt, ok := n.(*ast.ReturnStmt); ok {
			stmt.Results = append(stmt.Results, stmt.Results...)
		}
	},
	"no results": func(n ast.Node) {
		if signature, ok := n.(*ast.FuncType); ok {
			signature.Results = nil
		}
	},
	"no declarations": func(n ast.Node) {
		if stmt, ok := n.(*ast.AssignStmt); ok && stmt.Tok == token.DEFINE && !isTypeSwitchGuard(stmt) {
			stmt.Tok = token.ASSIGN
		}
	},
	"declared twice": func(n ast.Node) {
		if file, ok := n.(*ast.File); ok {
			file.Decls = append(file.Decls, file.Decls[len(file.Decls)-1])
		}
	},
}

// isTypeSwitchGuard picks out the one assignment that would no longer parse when damaged.
func isTypeSwitchGuard(stmt *ast.AssignStmt) bool {
	assertion, ok := stmt.Rhs[0].(*ast.TypeAssertExpr)
	return ok && assertion.Type == nil
}

func onCall(damage func(*ast.CallExpr)) func(ast.Node) {
	return func(n ast.Node) {
		if call, ok := n.(*ast.CallExpr); ok && len(call.Args) > 0 {
			damage(call)
		}
	}
}

func (p program) damaged(t *testing.T, damage func(ast.Node)) program {
	after := program{}
	for name, source := range p {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, name, source, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		var nodes []ast.Node
		for n := range ast.Preorder(file) {
			nodes = append(nodes, n)
		}
		for _, n := range nodes {
			damage(n)
		}
		var text strings.Builder
		if err := format.Node(&text, fset, file); err != nil {
			t.Fatal(err)
		}
		after[name] = text.String()
	}
	return after
}

const intactMistake = `func link(name string) string { return "https://example.com/" + url.QueryEscape(name) }`

func TestIllTypedCodeHidesNoMistakeBesideIt(t *testing.T) {
	for name, damage := range damages {
		t.Run(name, func(t *testing.T) {
			for _, s := range suites {
				p := readProgram(t, s.dir, s.module).damaged(t, damage)
				p[snippetFile] = snippet(intactMistake + "\n\nvar broken int = missing()")[snippetFile]
				s.config.Strict, s.config.UnsafeFixes = true, true
				findings := p.compileDespiteErrors(t).lint(s.config)
				if !strings.Contains(rulesOf(findingsIn(findings, snippetFile)), "query-escape-in-path") {
					t.Errorf("%s: the intact mistake is not reported", s.dir)
				}
			}
		})
	}
}

func findingsIn(all []reported, file string) []reported {
	var some []reported
	for _, found := range all {
		if found.file == file {
			some = append(some, found)
		}
	}
	return some
}

func TestFindingsDoNotDependOnModuleInformation(t *testing.T) {
	b := engineSuite.compile(t)
	want := b.lint(engineSuite.config)
	for _, pkg := range b.packages {
		pkg.Module = nil
	}
	sameFindings(t, b.lint(engineSuite.config), want)
}

func TestFindingsDoNotDependOnLineEnds(t *testing.T) {
	for _, s := range suites {
		s.config.UnsafeFixes = true
		unix := s.compile(t)
		p := program{}
		for name, source := range unix.source {
			p[name] = "\uFEFF" + strings.ReplaceAll(source, "\n", "\r\n")
		}
		windows := p.compile(t)
		got, want := windows.lint(s.config), unix.lint(s.config)
		sameFindings(t, got, want)
		fixed := windows.fix(got)
		for name, source := range unix.fix(want) {
			if fixed[name] != "\uFEFF"+strings.ReplaceAll(source, "\n", "\r\n") {
				t.Errorf("%s is fixed differently:\n%q", name, fixed[name])
			}
		}
	}
}

// Only what a package can do with URLs decides whether a dependency is summarised.
func TestDependenciesAreSummarised(t *testing.T) {
	p := program{
		"library/escape/escape.go": `package escape; import "net/url"; func Value(s string) string { return url.QueryEscape(s) }`,
		"library/relay/relay.go":   `package relay; import "library/escape"; func Value(s string) string { return escape.Value(s) }`,
		snippetFile:                `package app; import "library/relay"; func F(s string) string { return "https://h/" + relay.Value(s) }`,
	}
	b := p.compile(t)
	b.packages["library/escape"].Module.Version = "v1.0.0"
	b.packages["library/relay"].Module.Version = "v1.0.0"
	if findings := b.lint(analyzer.Config{}); rulesOf(findings) != "query-escape-in-path" {
		t.Errorf("got %q", findings)
	}
}

func sameFindings(t *testing.T, got, want []reported) {
	t.Helper()
	surplus := map[string]int{}
	for _, found := range got {
		surplus[found.String()]++
	}
	for _, found := range want {
		surplus[found.String()]--
	}
	for finding, n := range surplus {
		if n != 0 {
			t.Errorf("%+d of %s", n, finding)
		}
	}
}
