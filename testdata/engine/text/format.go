package text

import (
	"fmt"
	"net/http"
	"net/url"
)

func sprintf(name string) string {
	return fmt.Sprintf("%s/users/%v?from=%s", site, url.QueryEscape(name), url.QueryEscape(name)) // want `query-escape-in-path`
}

func indexed(name, term string) string {
	return fmt.Sprintf("https://example.com/%[2]s?q=%[1]s", url.QueryEscape(term), url.PathEscape(name))
}

func indexedWrongly(name string, page int) string {
	return fmt.Sprintf("https://example.com/%[2]s?page=%[1]d", page, url.QueryEscape(name)) // want `query-escape-in-path`
}

func sprint(name string) string {
	return fmt.Sprint(users, url.QueryEscape(name)) // want `query-escape-in-path`
}

func appendf(name string) string {
	return string(fmt.Appendf(nil, "https://example.com/%s", url.QueryEscape(name))) // want `query-escape-in-path`
}

func Hexadecimal(name string) string { return fmt.Sprintf("https://example.com/?name=%x", name) }

func endpointf(format string, args ...any) string { return site + fmt.Sprintf(format, args...) }

func getf(format string, args ...any) (*http.Response, error) {
	return http.Get(endpointf(format, args...))
}

func wrappers(name string) {
	getf("/users/%s", url.QueryEscape(name)) // want `query-escape-in-path`
	getf("/users?name=%s", url.QueryEscape(name))
}
