package control

import (
	"net/http"
	"net/url"
)

func Retry(term string) {
	for range 3 {
		term = url.QueryEscape(term) // want `double-encode`
		http.Get("https://example.com/?q=" + term)
	}
}
