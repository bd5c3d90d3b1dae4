package driver

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
)

func TestLeftOutFilesAreServedAndKeyed(t *testing.T) {
	f := newFixture(t, `
-- go.mod --
module m
-- p.go --
package p
-- read_test.go --
package p // one
-- unread_test.go --
package p // one
-- external_test.go --
package p_test
-- gen.go --
//go:build ignore
package main
-- old.go --
//go:build ignore
package p
`)
	runs := 0
	f.Analyzer = &analysis.Analyzer{Name: "others", Doc: "list", Run: func(pass *analysis.Pass) (any, error) {
		runs++
		var words []string
		for _, path := range pass.IgnoredFiles {
			words = append(words, filepath.Base(path))
			if filepath.Base(path) == "read_test.go" {
				text, err := pass.ReadFile(path)
				if err != nil {
					return nil, err
				}
				words = append(words, strings.Fields(string(text))[3])
			}
		}
		pass.Reportf(pass.Files[0].Pos(), "%s.", strings.Join(words, " "))
		return nil, nil
	}}
	expect := func(want string, wantRuns int) {
		t.Helper()
		if f.expect(f.run("p.go"), "p.go:1: "+want+"."); runs != wantRuns {
			t.Errorf("%d runs, want %d", runs, wantRuns)
		}
	}
	expect("old.go read_test.go one unread_test.go", 1)
	f.replace("unread_test.go", "one", "two")
	expect("old.go read_test.go one unread_test.go", 1)
	f.replace("read_test.go", "one", "two")
	expect("old.go read_test.go two unread_test.go", 2)
	f.write("new_test.go", "package p")
	expect("new_test.go old.go read_test.go two unread_test.go", 3)
	f.Tests = true
	expect("old.go", 4)
}
