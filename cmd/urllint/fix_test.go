package main

import (
	"maps"
	"slices"
	"testing"

	"github.com/urllint/urllint/cmd/urllint/internal/driver"
	"github.com/urllint/urllint/cmd/urllint/internal/rewrite"
)

func TestRefuseBroken(t *testing.T) {
	before := &driver.Result{Errors: []driver.PackageError{{Package: "m/old", Pos: "/m/old/x.go:1:1"}}}
	for _, test := range []struct {
		name    string
		err     driver.PackageError
		refused []string
	}{
		{"an error that was there before", before.Errors[0], nil},
		{"in a fixed file", driver.PackageError{Package: "m/a", Pos: "/m/a/one.go:3:1"}, []string{"/m/a/one.go"}},
		{"beside fixed files", driver.PackageError{Package: "m/a", Pos: "/m/a/three.go:3:1"}, []string{"/m/a/one.go", "/m/a/two.go"}},
		{"elsewhere", driver.PackageError{Package: "m/c"}, []string{"/m/a/one.go", "/m/a/two.go", "/m/b/b.go"}},
	} {
		changes := rewrite.NewChanges()
		changes.Fixed = map[string][]byte{"/m/a/one.go": nil, "/m/a/two.go": nil, "/m/b/b.go": nil}
		again := refuseBroken(changes, before, &driver.Result{Errors: []driver.PackageError{test.err}})
		if got := slices.Sorted(maps.Keys(changes.Refused)); !slices.Equal(got, test.refused) || again != (len(got) > 0) {
			t.Errorf("%s: refused %v and returned %t, want %v", test.name, got, again, test.refused)
		}
	}
}

func TestAFixThatBreaksAnotherConfigurationIsRefused(t *testing.T) {
	unloaded := func(configuration string) driver.Unloaded {
		return driver.Unloaded{Configuration: configuration, Cause: driver.PackageError{Package: "p", Pos: "/p/other.go:1:1"}}
	}
	before := &driver.Result{Unloaded: []driver.Unloaded{unloaded("GOOS=plan9")}}
	changes := rewrite.NewChanges()
	changes.Fixed["/p/p.go"] = nil
	if refuseBroken(changes, before, before) {
		t.Error("a configuration that was broken already is blamed on the fix")
	}
	after := &driver.Result{Unloaded: []driver.Unloaded{unloaded("GOOS=plan9"), unloaded("GOOS=windows")}}
	if !refuseBroken(changes, before, after) || changes.Refused["/p/p.go"] == nil {
		t.Error("the fix was kept")
	}
}
