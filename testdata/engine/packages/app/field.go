package app

import (
	"net/url"

	"engine/packages/links"
)

func field(name string) *url.URL {
	return links.Request{Path: "/users/" + url.PathEscape(name)}.URL() // want `double-encode`
}
