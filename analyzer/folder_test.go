package analyzer_test

import (
	gobuild "go/build"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// readFolder returns every file in a directory of testdata, Go or not, under an import path.
func readFolder(tb testing.TB, dir, importPath string) program {
	tb.Helper()
	p, root := program{}, os.DirFS(filepath.Join("..", "testdata", dir))
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(root, name)
		p[path.Join(importPath, name)] = string(text)
		return err
	})
	if err != nil || len(p) == 0 {
		tb.Fatalf("reading %s gave %d files and error %v", dir, len(p), err)
	}
	return p
}

// compileSelected compiles the files that go build would. The others lie beside them on disk,
// and the Go files among those, tests included, are their package's IgnoredFiles.
func (p program) compileSelected(tb testing.TB) *build {
	tb.Helper()
	context := gobuild.Default
	context.JoinPath = path.Join
	context.OpenFile = func(name string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(p[name])), nil }
	selected, leftOut := program{}, program{}
	for name, text := range p {
		matches, err := context.MatchFile(path.Split(name))
		if err != nil {
			tb.Fatal(err)
		}
		if matches && path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go") {
			selected[name] = text
		} else {
			leftOut[name] = text
		}
	}

	b := selected.compile(tb)
	b.source = p
	leftOut.writeTo(tb, b.root)
	for _, name := range slices.Sorted(maps.Keys(leftOut)) {
		if pkg := b.packages[path.Dir(name)]; pkg != nil && path.Ext(name) == ".go" {
			pkg.IgnoredFiles = append(pkg.IgnoredFiles, filepath.Join(b.root, name))
		}
	}
	return b
}
