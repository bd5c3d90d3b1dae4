package unescapedquery

import (
	"fmt"
	"net/http"
)

// Cutting the escaped text could split an escape, so there is no fix.
func Shortened(r *http.Request) string {
	return fmt.Sprintf("https://example.com/?q=%.3s", r.FormValue("q")) // want `unescaped-query`
}

// The argument is also printed as a label, so there is no fix.
func Labelled(term string) string {
	return fmt.Sprintf("https://example.com/?q=%[1]s (%[1]s)", term) // want `unescaped-query`
}
