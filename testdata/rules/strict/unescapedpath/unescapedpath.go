package unescapedpath

import (
	"fmt"
	"net/http"
	"net/url"
)

func Team(team string) (*http.Response, error) {
	return http.Get("https://example.com/teams/" + team) // want `unescaped-path: .*"a\?b" arrives as "a"`
}

func Local(name string) (*url.URL, error) {
	return url.Parse("file:///srv/" + name) // want `unescaped-path: .*"a#b" arrives as "a"`
}

func Number(id int) (*http.Response, error) {
	return http.Get(fmt.Sprintf("https://example.com/teams/%d", id))
}

func Base(baseURL string) (*http.Response, error) { return http.Get(baseURL + "/teams") }

func Host(host string) (*http.Response, error) { return http.Get("https://" + host + "/teams") }
