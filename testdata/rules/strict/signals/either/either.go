// Package either has a helper that takes a path or a whole URL.
package either

import (
	"net/url"
	"strings"
)

func parse(s string) (*url.URL, error) {
	if strings.HasPrefix(s, "/") {
		return &url.URL{Path: s}, nil // want `double-encode`
	}
	return url.Parse(s)
}

func TakenEitherWay(title string) {
	parse("https://example.com/" + url.PathEscape(title))
}
