package links

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

const Users = "https://example.com/users/"

var Search = "https://example.com/search?q="

func Escape(text string) string { return url.QueryEscape(text) }

func Param(r *http.Request, name string) string { return r.PathValue(name) }

func Under(segment string) string { return Users + segment }

func Getf(format string, args ...any) (*http.Response, error) {
	return http.Get("https://example.com" + fmt.Sprintf(format, args...))
}

func Route[T ~string](first T, rest ...string) string {
	return Users + string(first) + "/" + strings.Join(rest, "/")
}

type Request struct{ Path string }

func (r Request) URL() *url.URL { return &url.URL{Scheme: "https", Host: "example.com", Path: r.Path} }

type Finder interface{ Find(term string) string }

type Index struct{}

func (Index) Find(term string) string { return Search + url.QueryEscape(term) }
