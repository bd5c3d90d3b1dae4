package decodedreuse

import (
	"log"
	"net/http"
	"net/url"
	"strings"
)

func secure(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, "https://example.com"+r.URL.Path, http.StatusFound) // want `decoded-reuse: .*"/a\?b" arrives as "/a"` `dropped-part: .*loses "b"`
}

func proxy(r *http.Request) (*http.Response, error) {
	return http.Get("http://backend.example.com/v2" + strings.TrimPrefix(r.URL.Path, "/api")) // want `decoded-reuse: .*"/a\?b" arrives as "/a"`
}

func element(base *url.URL, r *http.Request) *url.URL {
	return base.JoinPath(r.URL.Path) // want `decoded-reuse: .*"/a%41" arrives as "/aA"`
}

func escaped(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, "https://example.com"+r.URL.RequestURI(), http.StatusFound)
}

func fieldToField(r *http.Request) url.URL {
	return url.URL{Scheme: "https", Host: "example.com", Path: r.URL.Path}
}

func logged(r *http.Request) { log.Printf("serving https://example.com%s", r.URL.Path) }

func mirror(u *url.URL) (*http.Response, error) {
	return http.Get("https://mirror.example.com" + u.Path) // want `decoded-reuse: .*"/a\?b" arrives as "/a"`
}
