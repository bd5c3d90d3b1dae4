package urlreference

import (
	"net/http"
	"net/url"
)

type Client struct{ base *url.URL }

func New(server string) *Client {
	if server == "" {
		server = "https://api.example.com/"
	}
	base, _ := url.Parse(server)
	return &Client{base: base}
}

func (c *Client) Users() (*url.URL, error) {
	return c.base.Parse("/users") // want `url-reference: .*gives "https://h/a"`
}

func Follow(res *http.Response) (*http.Response, error) {
	return http.Get(res.Header.Get("Location")) // want `url-reference: .*"/next" has no host`
}
