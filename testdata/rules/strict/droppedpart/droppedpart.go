package droppedpart

import (
	"net/http"
	"net/url"
)

func moved(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, "/v2"+r.URL.EscapedPath(), http.StatusFound) // want `dropped-part: .*loses "b"`
}

func copied(r *http.Request) url.URL {
	return url.URL{Host: "backend", Path: r.URL.Path} // want `dropped-part: .*without RawPath`
}

func Secure(text string) string {
	u, _ := url.Parse(text)
	secure := url.URL{Scheme: "https", Host: u.Host, Path: u.Path, RawQuery: u.RawQuery} // want `dropped-part: .*"//u:p@h" loses its credentials`
	return secure.String()
}

func mounted(r *http.Request) {
	r.URL.Path = "/app" + r.URL.Path // want `url-field: Path is edited but RawPath is not`
}
