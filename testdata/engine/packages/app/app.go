package app

import (
	"net/http"
	"net/url"

	"engine/packages/links"
	"engine/packages/relay"
)

func values(name string) []string {
	return []string{
		links.Users + url.QueryEscape(name), // want `query-escape-in-path`
		links.Search + url.PathEscape(name), // want `path-escape-in-query`
		links.Users + links.Escape(name),    // want `query-escape-in-path`
		links.Search + links.Escape(name),
	}
}

func arguments(name string) {
	links.Under(url.QueryEscape(name)) // want `query-escape-in-path`
	links.Under(url.PathEscape(name))
	links.Getf("/users/%s", url.QueryEscape(name)) // want `query-escape-in-path`
	links.Getf("/users?name=%s", url.QueryEscape(name))
	links.Route("ann", "keys", url.QueryEscape(name)) // want `query-escape-in-path`
}

func decoded(r *http.Request) (string, error) {
	return url.PathUnescape(links.Param(r, "tag")) // want `double-decode`
}

func method(f links.Finder, term string) {
	f.Find(url.QueryEscape(term)) // want `double-encode`
	f.Find(term)
}

func twoPackagesAway(term string) {
	relay.Find(url.QueryEscape(term)) // want `double-encode`
	relay.Find(term)
}
