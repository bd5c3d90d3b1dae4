package doubledecode

import (
	"net/http"
	"net/url"
	"strings"
)

func parameter(r *http.Request) (string, error) {
	term, err := url.QueryUnescape(r.URL.Query().Get("q")) // want `double-decode: .*"a\+b" arrives as "a b"`
	if err != nil {
		return "", err
	}
	return term, nil
}

func wildcard(r *http.Request) string {
	name, _ := url.PathUnescape(r.PathValue("name")) // want `double-decode: .*"a%41" arrives as "aA"`
	return name
}

func lastSegment(u *url.URL) (string, error) {
	return url.PathUnescape(strings.TrimPrefix(u.Path, "/files/")) // want `double-decode: .*"a%41" arrives as "aA"`
}

func password(u *url.URL) (string, error) {
	secret, _ := u.User.Password()
	return url.QueryUnescape(secret) // want `double-decode`
}

func once(u *url.URL) (string, error) { return url.PathUnescape(u.EscapedPath()) }

func cookie(c *http.Cookie) (string, error) { return url.QueryUnescape(c.Value) }

func header(r *http.Request) (string, error) { return url.QueryUnescape(r.Header.Get("X-Name")) }
