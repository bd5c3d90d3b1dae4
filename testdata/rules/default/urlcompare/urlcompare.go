package urlcompare

import (
	"net/url"
	"strings"
)

func printed(a, b *url.URL) bool {
	return a.String() != b.String() // want `url-compare: .*as written`
}

func pointers(a, b *url.URL) bool {
	return a == b // want `url-compare: .*addresses`
}

func structs(a, b *url.URL) bool {
	return *a == *b // want `url-compare: .*fields`
}

func folded(a, b *url.URL) bool {
	return strings.EqualFold(a.String(), b.String()) // want `url-compare: .*takes "/a" for "/A"`
}

const (
	home  = "https://example.com/~ann"
	saved = "https://example.com/%7Eann"
)

func constants() bool {
	return home == saved // want `url-compare: .*are the same URL`
}

func unset(u *url.URL) bool { return u == nil || u.String() == "" || *u == (url.URL{}) }

func shortCut(a, b *url.URL) bool { return a == b || a.Host == b.Host }

func exact(redirectURI, registeredURI string) bool { return redirectURI == registeredURI }
