package urlreference

import (
	"net/url"
	"os"
)

type hosted struct{ base *url.URL }

func newHosted(host string) (*hosted, error) {
	base, err := url.Parse("https://" + host + "/api/v2/")
	return &hosted{base: base}, err
}

func (h *hosted) alerts() (*url.URL, error) { return h.base.Parse("/api/v2/alerts") }

func (h *hosted) events() (*url.URL, error) {
	return h.base.Parse("/api/v20/events") // want `url-reference: .*starts with "/"`
}

type proxied struct{ base *url.URL }

func newProxied() (*proxied, error) {
	base, err := url.Parse(os.Getenv("SERVER") + "/api/v2/")
	return &proxied{base: base}, err
}

// The setting may have a path of its own.
func (p *proxied) alerts() (*url.URL, error) {
	return p.base.Parse("/api/v2/alerts") // want `url-reference: .*starts with "/"`
}
