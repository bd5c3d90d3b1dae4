package urlfield

import (
	"net/http"
	"net/url"
)

func queryInPath(u *url.URL) {
	u.Path = "/report?format=csv" // want `url-field: .*is sent as "/a%3Fb=1"`
}

func targetInPath(r *http.Request) url.URL {
	return url.URL{Scheme: "https", Host: "example.com", Path: r.URL.RequestURI()} // want `url-field: .*is sent as "/a%3Fb=1"`
}

func leadingMark(u *url.URL) {
	u.RawQuery = "?format=csv" // want `url-field: .*"\?a" instead of "a"`
}

func rawPathAlone(u *url.URL, name string) {
	u.RawPath = "/files/" + url.PathEscape(name) // want `url-field: RawPath is ignored`
}

func rawPathRead(u *url.URL) string {
	return u.RawPath // want `url-field: .*is empty for "/a/b"`
}

func rawPathOrPath(u *url.URL) string {
	if u.RawPath != "" {
		return u.RawPath
	}
	return u.Path
}

func question(u *url.URL) {
	u.Path = "/wiki/Why?"
	u.RawQuery = "format=csv"
}
