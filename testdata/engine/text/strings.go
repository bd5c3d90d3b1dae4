package text

import (
	"net/http"
	"net/url"
	"path"
	"strings"
)

func join(name string) string {
	return strings.Join([]string{site, "users", url.QueryEscape(name)}, "/") // want `query-escape-in-path`
}

func joinPairs(terms []string) string {
	var pairs []string
	for _, term := range terms {
		pairs = append(pairs, "q="+url.PathEscape(term)) // want `path-escape-in-query`
	}
	return site + "/search?" + strings.Join(pairs, "&")
}

func segmentBySegment(file string) string {
	segments := strings.Split(file, "/")
	for i, segment := range segments {
		segments[i] = url.PathEscape(segment)
	}
	return site + "/files/" + strings.Join(segments, "/")
}

func placeholder(name string) string {
	return strings.Replace("https://example.com/users/{name}", "{name}", url.QueryEscape(name), 1) // want `query-escape-in-path`
}

func trimmed(base, name string) (*http.Response, error) {
	escaped := strings.TrimSpace(url.QueryEscape(name)) // want `query-escape-in-path`
	return http.Get(strings.TrimRight(base, "/") + "/users/" + escaped)
}

func cut(u *url.URL) (string, error) {
	_, rest, _ := strings.Cut(u.Path, "/")
	return url.PathUnescape(rest) // want `double-decode`
}

func split(u *url.URL) (string, error) {
	return url.PathUnescape(strings.Split(u.Path, "/")[1]) // want `double-decode`
}

func splitEscaped(u *url.URL) (string, error) {
	return url.PathUnescape(strings.Split(u.EscapedPath(), "/")[1])
}

func pathJoin(u *url.URL, name string) {
	u.Path = path.Join(u.Path, "users", url.PathEscape(name)) // want `double-encode`
}
