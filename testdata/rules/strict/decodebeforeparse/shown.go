package decodebeforeparse

import "net/url"

func Caption(u *url.URL) string {
	query, _ := url.QueryUnescape(u.RawQuery) // want `decode-before-parse: .*"a&b" arrives as "a"`
	return "https://example.com/find?" + query
}
