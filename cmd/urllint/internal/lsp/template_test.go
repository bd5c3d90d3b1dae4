package lsp

import "testing"

func TestTemplates(t *testing.T) {
	e := newEditor(t, module)
	e.save("views.go", `package app

import "html/template"

var Views = template.Must(template.ParseGlob("*.html"))
`)
	e.save("note.html", `<a href="/notes?title={{.Title}}">note</a>`)
	e.openAs("note.html", `<a href="/notes/{{.Title | urlquery}}">note</a>`)
	if found := e.await("note.html", "query-escape-in-path")[0]; found.Range != e.find("note.html", ".Title | urlquery") {
		t.Errorf("the finding is at %+v", found.Range)
	}
	actions := e.actions("note.html", ".Title")
	if len(actions) != 1 {
		t.Fatalf("got %+v, want the action that ignores the finding", actions)
	}
	e.apply("note.html", actions[0])
	e.await("note.html")
}
