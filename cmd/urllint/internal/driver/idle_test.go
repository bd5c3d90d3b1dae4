package driver

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
	"testing"
)

func namedIdle(_ *token.FileSet, files []*ast.File) map[*ast.FuncDecl]bool {
	idle := map[*ast.FuncDecl]bool{}
	for _, file := range files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && strings.HasPrefix(fn.Name.Name, "idle") {
				idle[fn] = true
			}
		}
	}
	return idle
}

const aroundIdleCode = `
-- go.mod --
module m
go 1.21
-- a.go --
package m
type T struct{ a, b int }
type G[X any] struct{ x X }
func Bad() {}
func busy() { Bad() }
`

func TestIdleBodiesAreNotShown(t *testing.T) {
	f := newFixture(t, aroundIdleCode)
	f.write("b.go", "package m\nimport \"errors\"\nfunc (t *T) idle(int) (T, error) { Bad(); return T{a: t.b}, errors.ErrUnsupported }\n")
	f.write("c.go", "package m\nfunc idle[X any](x X, rest ...int) X { Bad(); return G[X]{x: x}.x }\n")
	f.Idle = namedIdle
	f.expect(f.run(), "a.go:5: Bad")
}

func TestIdleBodiesAreCheckedApartBesideCgo(t *testing.T) {
	f := newFixture(t, `
-- go.mod --
module m
go 1.21
require example.com/native v1.0.0
replace example.com/native => ./native
-- native/go.mod --
module example.com/native
-- native/native.go --
package native
import "C"
var Size C.int
-- a.go --
package m
import "example.com/native"
func Bad() {}
func busy() { Bad() }
func idle() { Bad(); _ = native.Size }
`)
	f.Env, f.Idle = append(f.Env, "CGO_ENABLED=1"), namedIdle
	f.expect(f.run("m"), "a.go:4: Bad")
	f.replace("a.go", "_ = native.Size", "var _ string = 1; _ = native.Size")
	f.expect(f.run("m"), "error: ")
}

func TestIdleBodiesAreCheckedAsInPlace(t *testing.T) {
	for name, c := range map[string]struct {
		source  string
		isValid bool
	}{
		"unexported fields by position": {`import "errors"; func idle() (T, error) { return T{1, 2}, errors.ErrUnsupported }`, true},
		"method of a generic type":      {`func (g G[X]) idle() X { return g.x }`, true},
		"import used by busy code":      {`import "errors"; func idle() {}; func other() error { return errors.ErrUnsupported }`, true},
		"wrong type":                    {`func idle() T { return 1 }`, false},
		"wrong type beside an import":   {`import "errors"; func idle() T { return errors.ErrUnsupported }`, false},
		"error in busy code":            {`import "errors"; func idle() error { return errors.ErrUnsupported }; func other() T { return 1 }`, false},
		"missing return":                {`func idle() int {}`, false},
		"unused variable":               {`func idle() { x := 1 }`, false},
		"unused import":                 {`import "errors"; func idle() {}`, false},
		"unused renamed import":         {`import e "errors"; func idle() { e := T{}; _ = e.a }`, false},
		"unused import and a retry":     {`import "errors"; func idle() T { return T{1, 2} }`, false},
		"missing import":                {`import "m/absent"; func idle() { absent.F() }`, false},
		"receiver declared again":       {`func (t T) idle() { var t int; _ = t }`, false},
		"newer language":                {`func idle() { for range 3 {} }`, false},
		"initialisation cycle":          {`var v = idleA(); func idleA() int { return T{}.idleB() }; func (T) idleB() int { return v }`, false},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, aroundIdleCode)
			f.CacheDir = ""
			f.write("b.go", "package m\n"+c.source+"\n")
			want := f.lines(f.run())
			f.Idle = namedIdle
			result := f.run()
			if got := f.lines(result); !slices.Equal(got, want) || (len(result.Errors) == 0) != c.isValid {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}
