package rewrite

import (
	"crypto/sha256"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/urllint/urllint/cmd/urllint/internal/driver"
)

// A change replaces the first old with new. With a leading ^ it inserts before old instead.
type change struct{ old, new string }

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func resultFor(path, source string, fixes ...[]change) *driver.Result {
	result := &driver.Result{Files: map[string][sha256.Size]byte{path: sha256.Sum256([]byte(source))}}
	for _, fix := range fixes {
		var edits []driver.Edit
		for _, c := range fix {
			old, insert := strings.CutPrefix(c.old, "^")
			e := driver.Edit{File: path, Start: strings.Index(source, old), NewText: []byte(c.new)}
			if e.End = e.Start + len(old); insert {
				e.End = e.Start
			}
			edits = append(edits, e)
		}
		result.Diagnostics = append(result.Diagnostics, driver.Diagnostic{Fixes: []driver.Fix{{Edits: edits}}})
	}
	return result
}

const plain = "package p\n\nvar x = a + b\n"

var rename = []change{{"a +", "c +"}}

func TestFixes(t *testing.T) {
	importA, importB := change{"^var", "import \"a\"\n\n"}, change{"^var", "import \"b\"\n\n"}
	for _, test := range []struct {
		name, source string
		fixes        [][]change
		want         string
	}{
		{"identical edits merge, even with another between", plain, [][]change{{importA}, {importB}, {importA, rename[0]}},
			"package p\n\nimport \"a\"\n\nimport \"b\"\n\nvar x = c + b\n"},
		{"an overlapping fix is left out whole", plain, [][]change{rename, {importA, {"+ b", "- b"}}}, "package p\n\nvar x = c + b\n"},
		{"so is an insertion inside a replacement", plain, [][]change{{{"a + b", "c"}}, {{"^+", "1 "}}}, "package p\n\nvar x = c\n"},
		{"an insertion goes before a replacement", plain, [][]change{rename, {{"^a +", "-"}}}, "package p\n\nvar x = -c + b\n"},
		{"a formatted file stays formatted", plain, [][]change{{{"a + b", "f(1, a + b)"}}}, "package p\n\nvar x = f(1, a+b)\n"},
		{"any other is left as it is", "package p\nvar  x=a + b", [][]change{rename}, "package p\nvar  x=c + b"},
		{"mark and line ends are kept", "\uFEFFpackage p\r\n\r\nvar x = a + b\r\n", [][]change{{importA, {"a + b", "f(1, a + b)"}}},
			"\uFEFFpackage p\r\n\r\nimport \"a\"\r\n\r\nvar x = f(1, a+b)\r\n"},
		{"mixed line ends are kept", "package p\r\n\r\nvar x = a + b\n", [][]change{{importA}}, "package p\r\n\r\nimport \"a\"\r\n\r\nvar x = a + b\n"},
	} {
		path := filepath.Join(t.TempDir(), "p.go")
		write(t, path, test.source)
		changes := NewChanges()
		changes.Add(resultFor(path, test.source, test.fixes...))
		changes.Write()
		if got := read(t, path); got != test.want {
			t.Errorf("%s:\n got %q\nwant %q\n%v", test.name, got, test.want, changes.Refused)
		}
	}
}

func TestRoundsAddUpToOneDiff(t *testing.T) {
	path := filepath.Join(t.TempDir(), "p.go")
	write(t, path, plain)
	changes := NewChanges()
	first := changes.Add(resultFor(path, plain, rename))
	second := changes.Add(resultFor(path, string(changes.Fixed[path]), []change{{"+ b", "+ d"}}))
	if third := changes.Add(resultFor(path, "")); !first || !second || third {
		t.Errorf("Add returned %t, %t, %t", first, second, third)
	}
	const want = "--- a/p.go\n+++ b/p.go\n@@ -1,3 +1,3 @@\n package p\n \n-var x = a + b\n+var x = c + d\n"
	if got := changes.Diff(filepath.Base); got != want || read(t, path) != plain {
		t.Errorf("diff:\n%s\nfile:\n%s", got, read(t, path))
	}
}

func TestUnparsableResultIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "p.go")
	write(t, path, plain)
	changes := NewChanges()
	changes.Add(resultFor(path, plain, []change{{"^a +", "f("}}))
	changes.Write()
	if errs := changes.Errors(filepath.Base); len(errs) != 1 || !strings.Contains(errs[0].Error(), "p.go was not fixed: the result would not parse") {
		t.Errorf("errors: %v", errs)
	}
	if got := read(t, path); got != plain {
		t.Errorf("the file became %q", got)
	}
}

func TestChangedFileIsRefused(t *testing.T) {
	const theirs = "package p\n\nvar y = a + b\n"
	for _, beforeAdd := range []bool{true, false} {
		path := filepath.Join(t.TempDir(), "p.go")
		write(t, path, plain)
		if beforeAdd {
			write(t, path, theirs)
		}
		changes := NewChanges()
		changes.Add(resultFor(path, plain, rename))
		write(t, path, theirs)
		changes.Write()
		if got := read(t, path); got != theirs || !errors.Is(changes.Refused[path], errChanged) {
			t.Errorf("changed before Add: %t: file %q, refusal %v", beforeAdd, got, changes.Refused[path])
		}
	}
}

func TestReplaceFileKeepsModeAndLink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix modes and links")
	}
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	write(t, target, "old")
	if err := errors.Join(os.Chmod(target, 0o750), os.Symlink("target", link), ReplaceFile(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	info, err := os.Lstat(target)
	if err != nil || info.Mode() != 0o750 || read(t, target) != "new" {
		t.Errorf("target: %v, %q, %v", info, read(t, target), err)
	}
	if entries, err := os.ReadDir(dir); err != nil || len(entries) != 2 || entries[0].Type() != os.ModeSymlink {
		t.Errorf("directory: %v, %v", entries, err)
	}
}
