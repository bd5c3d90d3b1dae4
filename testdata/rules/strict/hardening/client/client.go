// Package client joins its parameter into a path.
package client

import "net/http"

func Get(org string) {
	http.Get("https://example.com/orgs/" + org) // want `unescaped-path`
}
