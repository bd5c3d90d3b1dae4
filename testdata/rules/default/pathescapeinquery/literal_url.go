package pathescapeinquery

import (
	"net/http"
	"net/url"
)

func PrintedPath(term string) {
	escaper := &url.URL{Path: term}
	http.Get("https://example.com/?q=" + escaper.String())      // want `path-escape-in-query: .*escaped as a path.*"a&b" arrives as "a"`
	http.Get("https://example.com/?p=" + escaper.EscapedPath()) // want `path-escape-in-query: .*escaped as a path`
	http.Get("https://example.com/terms/" + escaper.String())
}

// The paths of a site seldom hold "&" or "+".
func OwnPath(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, "/login?next="+r.URL.EscapedPath(), http.StatusFound)
}
