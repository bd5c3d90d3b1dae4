package urlcompare

import "net/url"

func OneSide(u *url.URL, other string) bool {
	return u.String() == other // want `url-compare`
}

func key(seen map[string]bool, u *url.URL) bool {
	return seen[u.String()] // want `url-compare: .*is a key`
}

func empty(u *url.URL) bool { return u.String() == "" }
