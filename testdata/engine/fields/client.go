package fields

import "net/url"

type client struct{ searchURL string }

func newClient() *client { return &client{searchURL: "https://example.com/search?q="} }

func (c *client) search(term string) string {
	return c.searchURL + url.PathEscape(term) // want `path-escape-in-query`
}
