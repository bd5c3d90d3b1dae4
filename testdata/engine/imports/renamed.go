package imports

import (
	format "fmt"
	address "net/url"
)

func renamed(name string) string {
	return format.Sprintf("https://example.com/%s", address.QueryEscape(name)) // want `query-escape-in-path`
}
