// Package app is edited by the end-to-end test of the language server.
package app

import (
	"net/http"
	"net/url"
)

// Profile sends its URL at once, so the fix for a mistake in it is safe.
func Profile(name string) (*http.Response, error) {
	return http.Get("https://example.com/😀/users/" + url.PathEscape(name))
}
