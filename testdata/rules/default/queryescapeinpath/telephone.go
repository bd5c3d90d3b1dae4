package queryescapeinpath

import (
	"net/http"
	"net/url"
)

// The "+" of a phone number stays escaped, whichever word its name ends with.
func inbox(phoneNumber string) (*http.Response, error) {
	return http.Get("https://example.com/receive/" + url.QueryEscape(phoneNumber)) // want `query-escape-in-path`
}
