package urlreference

import (
	"net/http"
	"net/url"
	"strings"
)

type Client struct{ base *url.URL }

func New(server string) *Client {
	base, _ := url.Parse(server)
	return &Client{base: base}
}

func (c *Client) Rooted() (*url.URL, error) {
	return c.base.Parse("/users") // want `url-reference: .*"/a" against "https://h/api/" gives "https://h/a"`
}

func (c *Client) RootedLiteral() *url.URL {
	return c.base.ResolveReference(&url.URL{Path: "/users"}) // want `url-reference: URL.ResolveReference gets a reference`
}

func (c *Client) Relative() (*url.URL, error) { return c.base.Parse("users") }

func Icon(page *url.URL) (*url.URL, error) { return page.Parse("/favicon.ico") }

func Follow(res *http.Response) (*http.Response, error) {
	return http.Get(res.Header.Get("Location")) // want `url-reference: .*"/next" has no host`
}

func FollowEither(res *http.Response) (*http.Response, error) {
	next := res.Header.Get("Location")
	if strings.HasPrefix(next, "/") {
		next = "https://example.com" + next
	}
	return http.Get(next)
}

func WithScheme(address string) (*url.URL, error) {
	if u, err := url.Parse(address); err == nil && u.IsAbs() { // want `url-reference: .*"localhost:8080" has the scheme "localhost"`
		return u, nil
	}
	return url.Parse("http://" + address)
}

func WithSchemeAndHost(address string) (*url.URL, error) {
	if u, err := url.Parse(address); err == nil && u.Scheme != "" && u.Host != "" {
		return u, nil
	}
	return url.Parse("http://" + address)
}
