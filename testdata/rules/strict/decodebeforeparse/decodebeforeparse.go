package decodebeforeparse

import "net/url"

func Unknown(text string) (*url.URL, error) {
	plain, _ := url.QueryUnescape(text) // want `decode-before-parse`
	return url.Parse(plain)
}
