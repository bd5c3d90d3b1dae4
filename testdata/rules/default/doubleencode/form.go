package doubleencode

import (
	"html/template"
	"io"
	"net/url"
)

var (
	escapedField = template.Must(template.New("").Parse(`<input type="hidden" name="state" value="{{.State}}">`))
	pipedField   = template.Must(template.New("").Parse(`<button name="tag" value="{{. | urlquery}}">`)) // want `double-encode: .*encoded again by the browser`
	rightFields  = template.Must(template.New("").Parse(`<input name="q" value="{{.Term}}"> <input readonly value="https://example.com/t/{{.Escaped}}">
		<input name="back" value="{{.Back}}"> <meter value="{{.Escaped}}">`))
)

func Relay(w io.Writer, state string) error {
	return escapedField.Execute(w, struct{ State string }{url.QueryEscape(state)}) // want `double-encode: .*encoded again by the browser.*"a b" arrives as "a\+b"`
}

func Tag(w io.Writer, tag string) error { return pipedField.Execute(w, tag) }

// A URL is one value of the form, and keeps the escapes of its own values.
func Fields(w io.Writer, term string) error {
	return rightFields.Execute(w, struct{ Term, Escaped, Back string }{term, url.PathEscape(term), "/search?q=" + url.QueryEscape(term)})
}
