package driver

import "testing"

func TestOverlayInGOFLAGS(t *testing.T) {
	f := newFixture(t, `
-- go.mod --
module m
-- a/p.go --
package p
-- a/gone.go --
not Go
-- replacement.txt --
`+finding+`-- my overlay.json --
{"Replace": {"a/p.go": "replacement.txt", "a/gone.go": "", "new/deep/p.go": "replacement.txt"}}
`)
	f.Env = append(f.Env, "GOFLAGS='-overlay=my overlay.json'")
	result := f.run()
	f.expect(result, "a/p.go:2", "new/deep/p.go:2")
	if len(result.Diagnostics[0].Fixes) > 0 || string(result.Overlay[f.path("a/p.go")]) != finding {
		t.Errorf("got %+v", result)
	}
	f.replace("replacement.txt", "_ = BadToo", "")
	f.expect(f.run())
}

func TestAModuleThatOnlyTheOverlayHolds(t *testing.T) {
	f := newFixture(t, "-- go.mod --\nmodule m\n-- now/go.mod --\nmodule inner\n-- now/p.go --\n"+finding)
	f.Overlay = map[string][]byte{f.path("once/go.mod"): []byte("module inner\n"), f.path("once/p.go"): []byte(finding)}
	f.Removed = []string{f.path("now/go.mod"), f.path("now/p.go")}
	f.expect(f.run(), "once/p.go:2")
	f.expect(f.run("once/p.go"), "once/p.go:2")
}
