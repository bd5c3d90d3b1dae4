package missingencode

import (
	"html/template"
	"net/http"
)

var pager = template.Must(template.New("").Parse(`<a href="{{.Here}}?page=1">1</a> <a href="{{.Here}}?page=2">2</a>`))

// One mistake has one finding, however many links it reaches.
func Pages(w http.ResponseWriter, r *http.Request) {
	_ = pager.Execute(w, struct{ Here string }{r.URL.Path}) // want `decoded-reuse`
}
