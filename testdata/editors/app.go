// Package app is edited by the end-to-end test of the language server.
package app

import "net/url"

// Profile returns a label and a link.
func Profile(name string) (string, string) {
	return "😀 profile", "https://example.com/users/" + url.PathEscape(name)
}
