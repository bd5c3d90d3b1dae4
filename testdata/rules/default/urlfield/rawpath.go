package urlfield

import (
	"net/http"
	"net/url"
	"strings"
)

func director(r *http.Request) {
	r.URL.Host = "backend"
	r.URL.Path = strings.TrimPrefix(r.URL.Path, "/api") // want `url-field: .*"/a%2Fb" turns into "/a/b"`
}

func directorOfBoth(r *http.Request) {
	r.URL.Host = "backend"
	r.URL.Path = strings.TrimPrefix(r.URL.Path, "/api")
	r.URL.RawPath = strings.TrimPrefix(r.URL.RawPath, "/api")
}

func madeFromPath(u *url.URL) {
	u.RawPath = strings.ReplaceAll(url.PathEscape(u.Path), "%2F", "/") // want `url-field: RawPath is made from the decoded Path`
}

func offset(u *url.URL) string {
	if at := strings.Index(u.Path, "/files"); at >= 0 && u.RawPath != "" {
		return u.RawPath[at:] // want `url-field: .*"/a%2Fb" is cut 2 bytes early`
	}
	return ""
}

func fallback(u *url.URL) (string, error) {
	path := u.RawPath // want `url-field: .*"/%2541" is decoded twice, to "/A"`
	if path == "" {
		path = u.Path
	}
	return url.PathUnescape(path)
}

func fragment(u *url.URL, values url.Values) {
	u.Fragment = values.Encode() // want `url-field: .*"k=a%2Fb" is written as the fragment "k=a%252Fb"`
}
