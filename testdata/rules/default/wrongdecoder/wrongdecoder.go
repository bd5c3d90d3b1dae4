package wrongdecoder

import (
	"net/url"
	"strings"
)

func file(u *url.URL) (string, error) {
	return url.QueryUnescape(u.EscapedPath()) // want `wrong-decoder: .*"a\+b" arrives as "a b"`
}

func firstValue(u *url.URL) (string, error) {
	pair, _, _ := strings.Cut(u.RawQuery, "&")
	_, value, _ := strings.Cut(pair, "=")
	return url.PathUnescape(value) // want `wrong-decoder: .*"a b" arrives as "a\+b"`
}

func fileRight(u *url.URL) (string, error) { return url.PathUnescape(u.EscapedPath()) }

func Unknown(text string) (string, error) { return url.QueryUnescape(text) }
