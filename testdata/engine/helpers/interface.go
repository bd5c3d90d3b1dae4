package helpers

import (
	"net/http"
	"net/url"
)

type store interface {
	fetch(key string) (*http.Response, error)
}

type remote struct{}

func (remote) fetch(key string) (*http.Response, error) {
	return http.Get("https://example.com/?key=" + url.QueryEscape(key))
}

func throughInterface(s store, key string) {
	s.fetch(url.QueryEscape(key)) // want `double-encode`
	s.fetch(key)
}

// Nothing here implements it, so nothing is known of its parameter.
type Unseen interface{ Send(key string) }

func outOfSight(s Unseen, key string) { s.Send(url.QueryEscape(key)) }
