package wrongencoder

import (
	"html"
	"net/url"
)

func Listed(name string) string {
	link := url.URL{Path: html.EscapeString(name)} // want `wrong-encoder: .*"a&b" is linked as "a&amp;b"`
	return link.String()
}

func ListedRightly(name string) string {
	link := url.URL{Path: name}
	return html.EscapeString(link.String())
}
