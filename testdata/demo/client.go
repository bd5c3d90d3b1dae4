// Package demo is a small API client with three common mistakes.
package demo

import (
	"net/http"
	"net/url"
)

// Client talks to a wiki.
type Client struct{ Base *url.URL }

// Page fetches a page by its title.
func (c *Client) Page(title string) (*http.Response, error) {
	return c.get("/pages/" + url.QueryEscape(title))
}

// Search finds the pages that hold a term.
func (c *Client) Search(term string) (*http.Response, error) {
	return c.get("/search?q=" + term)
}

// History lists the edits of one author.
func (c *Client) History(author string) (*http.Response, error) {
	query := url.Values{}
	query.Set("author", url.QueryEscape(author))
	return c.get("/history?" + query.Encode())
}

func (c *Client) get(ref string) (*http.Response, error) {
	u, err := c.Base.Parse(ref)
	if err != nil {
		return nil, err
	}
	return http.Get(u.String())
}
