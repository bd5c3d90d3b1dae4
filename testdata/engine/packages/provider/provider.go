// Package provider implements an interface whose own package escapes one argument.
package provider

import (
	"net/url"

	"engine/packages/links"
)

var _ = []links.Provider{Plain{}, Again{}, InPath{}}

type Plain struct{}

func (Plain) SearchURL(term, city string) string {
	return "https://example.com/?q=" + term +
		"&city=" + city // want `unescaped-query`
}

type Again struct{}

func (Again) SearchURL(term, _ string) string {
	return "https://example.com/?" + url.Values{"q": {term}}.Encode() // want `double-encode`
}

type InPath struct{}

func (InPath) SearchURL(term, _ string) string {
	return "https://example.com/terms/" + term // want `query-escape-in-path`
}

// Namesake has the method's name, but does not implement the interface.
type Namesake struct{}

func (Namesake) SearchURL(term string) string {
	return "https://example.com/?t=" + term // want `unescaped-query`
}
