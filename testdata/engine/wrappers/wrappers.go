package wrappers

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

func route(format string, args ...any) string {
	if len(args) == 0 {
		return format
	}
	return fmt.Sprintf(format, args...)
}

func Show(w http.ResponseWriter, r *http.Request, id int) {
	http.Redirect(w, r, route("/items/%d", id), http.StatusFound)
}

func escapedRoute(format string, args ...any) string {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = url.QueryEscape(text)
		}
	}
	return fmt.Sprintf(format, args...)
}

func Tagged(shelf int, tag string) {
	http.Get("https://example.com" + escapedRoute("/shelves/%d?tag=%s", shelf, tag))
	http.Get("https://example.com" + escapedRoute("/shelves/%d/tags/%s", shelf, tag)) // want `query-escape-in-path`
}

func fill(pattern string, values map[string]string) string {
	for name, value := range values {
		pattern = strings.ReplaceAll(pattern, "{"+name+"}", url.QueryEscape(value)) // want `query-escape-in-path`
	}
	return pattern
}

func Author(values map[string]string) { http.Get(fill("https://example.com/authors/{name}", values)) }

func reference(ref any) string {
	switch ref := ref.(type) {
	case int:
		return strconv.Itoa(ref)
	case string:
		return ref
	}
	return ""
}

func book(ref any) { http.Get("https://example.com/books/" + url.PathEscape(reference(ref))) }

func ByTitle(title string) {
	book(url.PathEscape(title)) // want `double-encode`
}

// A Transport is implemented out of sight; the HTTP method shows what the next argument is.
type Transport interface {
	Do(method, ref string) error
	Handle(method, pattern string, handler func())
}

func Loans(t Transport, reader string) {
	t.Do("GET", "readers/"+url.QueryEscape(reader)) // want `query-escape-in-path`
	t.Handle("GET", "readers/"+url.QueryEscape(reader), func() {})
}

type Filter struct{ Genre, Author string }

func (f Filter) Query() string {
	return "genre=" + url.QueryEscape(f.Genre) + "&author=" + f.Author // want `unescaped-query`
}

func wire(path string) string { return (&url.URL{Path: path}).String() }

func Cover(base url.URL, file string) url.URL {
	base.Path = wire(file) // want `double-encode`
	return base
}

func captured(pattern *regexp.Regexp, text string) *strings.Replacer {
	var pairs []string
	for i, group := range pattern.FindAllStringSubmatch(text, 1)[0] {
		pairs = append(pairs, "$"+strconv.Itoa(i), group)
	}
	return strings.NewReplacer(pairs...)
}

func Reroute(r *http.Request, from *regexp.Regexp, to string) {
	r.URL.Path = captured(from, r.URL.EscapedPath()).Replace(to) // want `double-encode`
}
