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

func Upload(res *http.Response) (*http.Request, error) {
	return http.NewRequest(http.MethodPut, res.Header.Get("Location"), nil) // want `url-reference: .*"/next" has no host`
}

func UploadEither(res *http.Response) (*http.Request, error) {
	next := res.Header.Get("Location")
	if strings.HasPrefix(next, "/") {
		next = "https://example.com" + next
	}
	return http.NewRequest(http.MethodPut, next, nil)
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
