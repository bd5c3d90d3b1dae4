package tmpl

import (
	"html/template"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func after(text string) Context {
	c := Start(true)
	for text != "" {
		var n int
		c, n, _ = c.Next(text)
		text = text[n:]
	}
	return c.AtAction()
}

// What html/template does with a value shows what it takes the place for.
func TestContextsAgreeWithHTMLTemplate(t *testing.T) {
	for _, page := range []string{
		`<a href="/p/^">`, `<a href="/p?k=^">`, `<a href="/p#^">`, `<a href='/p?k=^'>`, `<a href=/p?^>`, `<A HREF = "?k=^">`,
		`<a href="/p?k=1" title="^">`, `<a href="/p?k=1"><a href="/^">`, `<a href=/p?k>^`, `<a title="a > b" href="?k=^">`,
		`<p data-url="?k=^">`, `<p data-href="?k=^">`, `<use xlink:href="?k=^">`, `<p data-name="?k=^">`, `<input checked formaction="?k=^">`,
		`<iframe srcdoc="?k=^">`, `<img srcset="/a 1x, /b?k=^ 2x">`, `<a hx-get="?k=^">`, `<a onurl="f('?k=^')">`, `a < b href="?k=^"`,
		`<textarea><a href="?k=^"></textarea>`, `<title>a</TITLE><a href="?k=^">`, `<!-- <a href=" --><a href="?k=^">`, `<br/><a href="?k=^">`,
	} {
		var out strings.Builder
		if err := template.Must(template.New("").Parse(strings.Replace(page, "^", "{{.}}", 1))).Execute(&out, "a/b"); err != nil {
			t.Fatal(err)
		}
		before, _, _ := strings.Cut(page, "^")
		if got := after(before).Escapes(); got != strings.Contains(out.String(), "a%2fb") {
			t.Errorf("in %s, Escapes is %v, but the output is %s", page, got, &out)
		}
	}
}

func TestAnyTextIsReadToItsEnd(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"<", ">", "a", "script", " ", "=", `"`, "'", "/", "!--", "-->", "srcset", "href", ",", "?", "\xff"})
	rapid.Check(t, func(t *rapid.T) { after(strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")) })
}
