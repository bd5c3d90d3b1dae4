package pathescapeinquery

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"
)

func value(term string) string {
	return "https://example.com/?q=" + url.PathEscape(term) // want `path-escape-in-query: .*"a&b" arrives as "a"`
}

func rawQuery(u *url.URL, term string) {
	u.RawQuery = "page=1&q=" + url.PathEscape(term) // want `path-escape-in-query: .*"a&b" arrives as "a"`
}

func form(note string) (*http.Response, error) {
	body := strings.NewReader("note=" + url.PathEscape(note)) // want `path-escape-in-query: .*"a&b" arrives as "a"`
	return http.Post("https://example.com/notes", "application/x-www-form-urlencoded", body)
}

func mail(subject string) string {
	return "mailto:desk@example.com?subject=" + url.PathEscape(subject) // want `path-escape-in-query: .*"a&b" arrives as "a"`
}

func eachInItsPart(name, term string) string {
	return "https://example.com/" + url.PathEscape(name) + "?q=" + url.QueryEscape(term)
}

func fragment(section string) string {
	return "https://example.com/manual?v=2#" + url.PathEscape(section)
}

func number(page int) string {
	return "https://example.com/?page=" + url.PathEscape(strconv.Itoa(page))
}
