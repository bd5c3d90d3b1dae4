package driver

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	modzip "golang.org/x/mod/zip"
)

// move puts the fixture's files under another path.
func (f *fixture) move() {
	elsewhere := filepath.Join(filepath.Dir(f.Dir), "else where", "deeper")
	f.must(os.MkdirAll(filepath.Dir(elsewhere), 0o777))
	f.must(os.Rename(f.Dir, elsewhere))
	f.Dir = elsewhere
}

// publish serves a directory of the fixture as a module, from a proxy of files, and returns the proxy's URL.
func (f *fixture) publish(dir string, m module.Version) string {
	proxy := f.TempDir()
	base := filepath.Join(proxy, m.Path, "@v", m.Version)
	f.must(os.MkdirAll(filepath.Dir(base), 0o777))
	f.must(os.WriteFile(base+".mod", []byte(f.read(dir+"/go.mod")), 0o666))
	f.must(os.WriteFile(base+".info", []byte(`{"Version": "`+m.Version+`"}`), 0o666))
	archive, err := os.Create(base + ".zip")
	f.must(err)
	f.must(modzip.CreateFromDir(archive, m, f.path(dir)))
	f.must(archive.Close())
	return "file:///" + strings.TrimPrefix(filepath.ToSlash(proxy), "/")
}

func (f *fixture) cacheEntries() (count int) {
	f.must(filepath.WalkDir(f.CacheDir, func(_ string, _ fs.DirEntry, err error) error { count++; return err }))
	return count
}

func TestTheCacheServesAnotherMachine(t *testing.T) {
	f := newFixture(t, strings.Replace(chain, "replace third.example/sdk => ./_sdk\n", "", 1))
	f.replace("top/top.go", "sdk.Call()", "sdk.Bad()")
	f.Env = append(f.Env, "GOPROXY="+f.publish("_sdk", module.Version{Path: "third.example/sdk", Version: "v1.0.0"}), "GOSUMDB=off", "GOFLAGS=-modcacherw")
	download := func() (moduleCache string) {
		moduleCache = f.TempDir()
		f.Env = append(f.Env, "GOMODCACHE="+moduleCache)
		cmd := exec.Command("go", "mod", "download", "third.example/sdk")
		cmd.Dir, cmd.Env = f.Dir, append(os.Environ(), f.Env...)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		f.write("go.sum", f.read("go.sum"))
		return moduleCache
	}
	download()
	f.expect(f.run(), chainFinding, "top/top.go:5: Bad")
	entries := f.cacheEntries()

	f.move()
	moduleCache := download()
	got := f.run()
	if f.expectAnalysed(); f.cacheEntries() != entries {
		t.Error("something was listed or checked again")
	}
	if related := got.Diagnostics[1].Related[0]; !within(moduleCache, related.Pos.File) || !related.ReadOnly {
		t.Errorf("got %+v", related)
	}

	// Types that were cached at the old path lead to the new one.
	f.replace("top/top.go", "func f()", "func renamed()")
	got = f.run()
	f.expectAnalysed("top")
	f.CacheDir = ""
	if want := f.run(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got.Diagnostics, want.Diagnostics)
	}
}

func TestAnErrorIsNotShownAtAnOldPath(t *testing.T) {
	f := newFixture(t, "-- go.mod --\nmodule m\n-- p.go --\npackage p\nvar _ = missing\n")
	f.run()
	f.move()
	f.expect(f.run(), "error: p.go:2:9")
}

func TestAPackageIsDescribedOnceItIsImported(t *testing.T) {
	f := newFixture(t, chain)
	f.expect(f.run("low"))
	f.expect(f.run(), chainFinding)
	f.expectAnalysed("low", "quiet", "sdk", "top")
	f.expect(f.run("low"))
	f.expectAnalysed()
}

func TestOnlyAProgramWithChecksumsIsKnownByThem(t *testing.T) {
	summed, local := &debug.Module{Sum: "h1:x"}, &debug.Module{Sum: "h1:x", Replace: &debug.Module{Path: "../x"}}
	for want, infos := range map[bool][]debug.BuildInfo{
		true:  {{Main: *summed, Deps: []*debug.Module{summed}}},
		false: {{Deps: []*debug.Module{summed}}, {Main: *summed, Deps: []*debug.Module{summed, local}}, {Main: *local}},
	} {
		for _, info := range infos {
			if isPinned(&info) != want {
				t.Errorf("want %t for %+v", want, info)
			}
		}
	}
}
