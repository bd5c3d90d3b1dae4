package edit

import (
	"go/ast"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
)

// leaveOut writes the files, and lists them as left out of a pass that has no ReadFile.
func leaveOut(t *testing.T, pass *analysis.Pass, files map[string]string) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		pass.IgnoredFiles = append(pass.IgnoredFiles, path)
	}
	pass.ReadFile = nil
}

func TestOtherFiles(t *testing.T) {
	pass, _ := parse(t, "package p\n", "")
	leaveOut(t, pass, map[string]string{
		"p_windows.go": "\uFEFFpackage p\r\nvar a, b = used()\r\ntype T int\r\nfunc (T) method() { var local int } // remark\r\n",
		"p_test.go":    "package p\nfunc helper() { tested() }",
		"x_test.go":    "package p_test\nconst external = 1",
		"gen.go":       "package main\nfunc generator() {}",
		"broken.go":    "package p\nconst early = 1\nfunc (",
		"p_arm.s":      "package p\nvar assembly int",
	})
	others := OtherFiles(pass)
	var declared, mentioned []string
	for name := range strings.FieldsSeq("p a b used T method local remark helper tested external generator early assembly") {
		if others.Declares(name) {
			declared = append(declared, name)
		}
		if others.Mentions(name) {
			mentioned = append(mentioned, name)
		}
	}
	if got := strings.Join(declared, " "); got != "a b T helper early" {
		t.Errorf("declared: %s", got)
	}
	if got := strings.Join(mentioned, " "); got != "a b used T method local early" {
		t.Errorf("mentioned: %s", got)
	}
}

func TestAddedNamesKeepClearOfOtherFiles(t *testing.T) {
	const source = "package p\nfunc f() {}\n"
	pass, syntax := parse(t, source, "")
	reads := 0
	pass.IgnoredFiles = []string{"p_test.go"}
	pass.ReadFile = func(name string) ([]byte, error) {
		if name == "p.go" {
			return []byte(source), nil
		}
		reads++
		return []byte("package p\nconst url, q = 1, 2"), nil
	}
	c, pos := open(pass, syntax).Change(), syntax.Decls[0].(*ast.FuncDecl).Body.Rbrace
	if reads != 0 {
		t.Error("a left-out file was read before any name was needed")
	}
	if got := c.Qualify("net/url", "Parse", pos) + " " + c.Fresh("q", pos); got != "neturl.Parse q2" || reads != 1 {
		t.Errorf("got %s after %d reads", got, reads)
	}
}

func TestAnUnreadableFileMayHoldAnyName(t *testing.T) {
	pass, syntax := parse(t, "package p\nfunc f() {}\n", "")
	file := open(pass, syntax)
	pass.IgnoredFiles, pass.ReadFile = []string{filepath.Join(t.TempDir(), "gone.go")}, nil
	c := file.Change()
	c.Replace(syntax.End(), syntax.End(), "; var _ = "+c.Qualify("net/url", "Parse", syntax.End()-1))
	if others := OtherFiles(pass); file.Accept(c) != nil || !others.Declares("x") || !others.Mentions("x") {
		t.Error("a name was taken to be free")
	}
}
