package lsp

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/urllint/urllint/cmd/urllint/internal/driver"
	"github.com/urllint/urllint/cmd/urllint/internal/project"
)

const (
	inPath = "query-escape-in-path"

	module = "-- go.mod --\nmodule m\ngo 1.26\n"
	right  = `package app

import (
	"net/http"
	"net/url"
)

func User(name string) (*http.Response, error) {
	return http.Post("https://example.com/😀é/users/"+url.PathEscape(name), "text/plain", nil)
}
`
)

var wrong = strings.Replace(right, "PathEscape", "QueryEscape", 1)

func TestUnsavedMistakeIsFoundAndFixed(t *testing.T) {
	for name, lineEnd := range map[string]string{"LF": "\n", "CRLF": "\r\n"} {
		t.Run(name, func(t *testing.T) {
			saved := strings.ReplaceAll(right, "\n", lineEnd)
			e := newEditor(t, module)
			e.save("app.go", saved)
			e.open("app.go")
			e.await("app.go")

			e.replace("app.go", "Path", "Query")
			if d := e.await("app.go", inPath)[0]; d.Range != e.find("app.go", "url.QueryEscape(name)") || d.Source != "urllint" {
				t.Errorf("got %+v", d)
			}
			actions := e.actions("app.go", "return", kindQuickFix)
			if len(actions) != 2 || !actions[0].IsPreferred || actions[1].IsPreferred {
				t.Fatalf("got %+v", actions)
			}
			e.apply("app.go", actions[0])
			e.await("app.go")
			if e.buffers["app.go"] != saved {
				t.Errorf("got %q", e.buffers["app.go"])
			}

			e.replace("app.go", "Path", "Query")
			e.apply("app.go", e.actions("app.go", "return", kindQuickFix)[1])
			e.await("app.go")
			e.find("app.go", "{"+lineEnd+"\t//urllint:ignore "+inPath+" TODO: say why this is right"+lineEnd+"\treturn")
		})
	}
}

func TestIgnoreCommentStaysOutOfRawStrings(t *testing.T) {
	e := newEditor(t, module)
	e.openAs("app.go", strings.Replace(wrong, `"https://example.com/😀é/users/"`, "`https://example.com/one\ntwo/users/`", 1))
	e.await("app.go", inPath)
	e.apply("app.go", e.actions("app.go", "QueryEscape", kindQuickFix)[1])
	e.await("app.go")
	e.find("app.go", "right\n\treturn http.Post(`https://example.com/one\ntwo/users/`")
}

func TestFixAllLeavesUnsafeFixes(t *testing.T) {
	const unescaped = "unescaped-query"
	e := newEditor(t, module)
	e.openAs("app.go", wrong+`
func Team(name string) { http.Get("https://example.com/teams/" + url.QueryEscape(name)) }

func Search(text string) string { return "https://example.com/search?q=" + text }
`)
	e.await("app.go", inPath, inPath, unescaped)
	if fix := e.actions("app.go", "Search", kindQuickFix)[0]; fix.IsPreferred || !strings.Contains(fix.Title, "unsafe") {
		t.Errorf("got %+v", fix)
	}
	actions := e.actions("app.go", "package", "source.fixAll")
	if len(actions) != 1 {
		t.Fatalf("got %+v", actions)
	}
	e.apply("app.go", actions[0])
	e.await("app.go", unescaped)
}

func TestEditToAHelperUpdatesItsCallers(t *testing.T) {
	e := newEditor(t, module+`-- esc/esc.go --
package esc

import "net/url"

func Segment(s string) string { return url.PathEscape(s) }
-- app/app.go --
package app

import "m/esc"

func User(name string) string { return "https://example.com/users/" + esc.Segment(name) }
`)
	e.open("app/app.go")
	e.open("esc/esc.go")
	e.await("app/app.go")
	e.replace("esc/esc.go", "Path", "Query")
	for _, added := range []string{"", "\n\n"} {
		e.replace("esc/esc.go", "func", added+"func")
		line := e.find("esc/esc.go", "func").Start.Line
		for !slices.ContainsFunc(e.await("app/app.go", inPath)[0].RelatedInformation, func(r related) bool {
			return r.Location.URI == e.item("esc/esc.go")["uri"] && r.Location.Range.Start.Line == line
		}) {
			e.receive()
		}
	}
	e.notify("textDocument/didClose", object{"textDocument": e.item("esc/esc.go")})
	e.await("app/app.go")
	if closed := e.published[uriOf(e.path("esc/esc.go"))]; closed.Version != nil || len(closed.Diagnostics) > 0 {
		t.Errorf("the closed file keeps %+v", closed)
	}
}

func TestHover(t *testing.T) {
	e := newEditor(t, module)
	e.openAs("app.go", right+"\nconst Docs = \"https://example.com/caf%C3%A9\"\n")
	for at, want := range map[string]string{"/users/": "path", "caf%C3": "café", "package": ""} {
		var got struct {
			Contents struct{ Value string }
			Range    span
		}
		place := e.find("app.go", at).Start
		e.call("textDocument/hover", object{"textDocument": e.item("app.go"), "position": place}, &got)
		if text := got.Contents.Value; !strings.Contains(text, want) || (text == "") != (want == "") || got.Range.Start.Line != place.Line {
			t.Errorf("at %q: got %+v, want %q", at, got, want)
		}
	}
}

func TestChangesOnDiskAreNoticed(t *testing.T) {
	e := newEditor(t, module+"-- app.go --\n"+wrong)
	changed := func(name, text string) {
		e.save(name, text)
		e.notify("workspace/didChangeWatchedFiles", object{"changes": []object{e.item(name)}})
	}
	e.open("app.go")
	e.await("app.go", inPath)
	e.save(".urllint.yml", "disable: ["+inPath+"]") // unannounced
	e.await("app.go")
	changed(".urllint.yml", "")
	e.await("app.go", inPath)

	result, err := project.NewSet(project.Overrides{}).Lint(t.Context(), driver.Run, driver.Options{Dir: e.dir, CacheDir: cacheDir})
	e.must(err)
	e.must(result.WriteBaseline(e.path("known.json")))
	changed(".urllint.yml", "baseline: known.json")
	e.await("app.go")
	e.must(os.Remove(e.path(".urllint.yml")))
	e.await("app.go", inPath)

	e.replace("app.go", `"net/url"`, `url "n/esc"`)
	e.await("app.go")
	changed("esc/esc.go", "package esc\nimport \"net/url\"\nfunc QueryEscape(s string) string { return url.QueryEscape(s) }")
	changed("go.mod", "module n\ngo 1.26\n")
	e.await("app.go", inPath)
}

func TestFoldersAreIndependent(t *testing.T) {
	e := newEditor(t, "-- good/go.mod --\nmodule good\n-- good/app.go --\n"+wrong+
		"-- bad/go.mod --\nmodule bad\n-- bad/.urllint.yml --\nnonsense: 1\n-- bad/app.go --\n"+wrong+
		"-- loose/app.go --\n"+wrong)
	for _, name := range []string{"bad/app.go", "good/app.go", "loose/app.go"} {
		e.open(name)
	}
	for range 3 {
		e.replace("good/app.go", "User", "User2")
		e.await("good/app.go", inPath)
		e.await("loose/app.go", inPath)
		e.await("bad/app.go")
	}
	for len(e.shown) == 0 {
		e.receive()
	}
	e.call("shutdown", nil, nil)
	if len(e.shown) != 1 || !strings.Contains(e.shown[0], "nonsense") {
		t.Errorf("shown %q", e.shown)
	}
}

func TestTypingAFileFromNothing(t *testing.T) {
	e := newEditor(t, module+"-- doc.go --\npackage app\n")
	e.openAs("app.go", "package ap")
	e.await("app.go")
	e.replace("app.go", "package ap", "")
	for piece := range strings.SplitAfterSeq(strings.NewReplacer(" ", " |", "(", "(|", ".", ".|", "\n", "\n|").Replace(wrong), "|") {
		end := e.find("app.go", e.buffers["app.go"]).End
		e.edit("app.go", textEdit{span{end, end}, strings.TrimSuffix(piece, "|")})
		uri := uriOf(e.path("app.go"))
		for e.published[uri].Version == nil || *e.published[uri].Version != e.versions["app.go"] {
			e.receive()
		}
		if found := e.published[uri].Diagnostics; len(found) > 1 || len(found) == 1 && found[0].Code != inPath {
			t.Errorf("got %+v for:\n%s", found, e.buffers["app.go"])
		}
	}
	e.await("app.go", inPath)
	if len(e.shown) > 0 {
		t.Errorf("shown %q", e.shown)
	}

	// Broken code keeps its findings, but a fix there is not one to apply unasked.
	e.replace("app.go", "\n}\n", "\n}\nfunc half() { missing. }\n")
	e.await("app.go", inPath)
	if actions := e.actions("app.go", "return"); len(actions) != 2 || actions[0].IsPreferred {
		t.Errorf("got %+v", actions)
	}
}

func TestBurstOfEditsEndsWithTheLast(t *testing.T) {
	e := newEditor(t, module+"-- app.go --\n"+right)
	e.open("app.go")
	for range 100 {
		e.replace("app.go", "Path", "Query")
		e.replace("app.go", "Query", "Path")
	}
	for uri := uriOf(e.path("app.go")); e.published[uri].Version == nil || *e.published[uri].Version < 200; {
		e.receive()
		if p := e.published[uri]; p.Version != nil && len(p.Diagnostics) != *p.Version%2 {
			t.Fatalf("version %d has %+v", *p.Version, p.Diagnostics)
		}
	}
}
