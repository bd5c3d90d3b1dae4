package custom

import (
	"net/url"

	"engine/custom/house"
)

func escapers(name string) []string {
	return []string{
		"https://example.com/" + house.Value(name),      // want `query-escape-in-path`
		"https://example.com/?q=" + house.Segment(name), // want `path-escape-in-query`
		"https://example.com/" + house.Segment(name) + "?q=" + house.Value(name),
	}
}

func parameters(c *house.Client, base, name string) {
	c.Param("q", url.QueryEscape(name)) // want `double-encode`
	c.Param("q", name)
	c.Open(base + "/" + url.QueryEscape(name)) // want `query-escape-in-path`
	c.Open(base + "/" + url.PathEscape(name))
}

func Harmless(code house.Code) []string {
	return []string{
		"https://example.com/?q=" + string(code),
		"https://example.com/?q=" + house.Next(),
		"https://example.com/?q=" + house.Undescribed(), // want `unescaped-query`
	}
}
