package helpers

import "net/url"

func escapeInPlace(text *string) { *text = url.QueryEscape(*text) }

func EscapedInPlace(term string) string {
	escapeInPlace(&term)
	return "https://example.com/?q=" + term
}
