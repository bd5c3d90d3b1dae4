package helpers

import (
	"net/url"
	"strings"
)

func closure(name string) string {
	under := func(segment string) string { return "https://example.com/users/" + segment }
	return under(url.QueryEscape(name)) // want `query-escape-in-path`
}

func captured(v url.Values, term string) func() {
	escaped := url.QueryEscape(term) // want `double-encode`
	return func() { v.Set("q", escaped) }
}

func functionValue(name string) string {
	escape := url.QueryEscape
	return "https://example.com/users/" + escape(name) // want `query-escape-in-path`
}

func route(segments ...string) string { return "https://example.com/" + strings.Join(segments, "/") }

func variadic(name string) []string {
	return []string{
		route("users", url.QueryEscape(name)), // want `query-escape-in-path`
		route("users", url.PathEscape(name)),
	}
}

func resource[T ~string](id T) string { return "https://example.com/items/" + string(id) }

func same[T any](value T) T { return value }

func generic(name string) []string {
	return []string{
		resource(url.QueryEscape(name)), // want `query-escape-in-path`
		resource[string](url.PathEscape(name)),
		"https://example.com/" + same(url.QueryEscape(name)), // want `query-escape-in-path`
		"https://example.com/?q=" + same(url.QueryEscape(name)),
	}
}

func both(text string) (inPath, inQuery string) { return url.PathEscape(text), url.QueryEscape(text) }

func results(name string) string {
	inPath, inQuery := both(name)
	return "https://example.com/" + inPath + "?q=" + inQuery
}

func outer(v url.Values, term string)  { middle(v, strings.TrimSpace(term)) }
func middle(v url.Values, term string) { inner(v, term) }
func inner(v url.Values, term string)  { v.Set("q", term) }

func chain(v url.Values, term string) {
	outer(v, url.QueryEscape(term)) // want `double-encode`
	outer(v, term)
}
