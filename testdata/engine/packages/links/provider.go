package links

import (
	"net/http"
	"net/url"
)

// A Provider is given an escaped term, and a plain region.
type Provider interface {
	SearchURL(term, region string) string
}

func Ask(p Provider, term, region string) (*http.Response, error) {
	return http.Get(p.SearchURL(url.QueryEscape(term), region))
}

func Fetch(address string) (*http.Response, error) { return http.Get(address) }
