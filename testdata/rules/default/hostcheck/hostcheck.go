package hostcheck

import (
	"net/http"
	"net/url"
	"strings"
)

func suffix(u *url.URL) bool {
	return strings.HasSuffix(u.Hostname(), "example.com") // want `host-check: .*also true for "evilexample.com"`
}

func prefix(u *url.URL) bool {
	return strings.HasPrefix(u.String(), "https://example.com") // want `host-check: .*also true for "https://example.com.evil.org"`
}

func origin(r *http.Request) bool {
	return strings.Contains(r.Header.Get("Origin"), "example.com") // want `host-check: .*also true for "example.com.evil.org"`
}

func subdomain(u *url.URL) bool { return strings.HasSuffix(u.Hostname(), ".example.com") }

func closedBySlash(u *url.URL) bool { return strings.HasPrefix(u.String(), "https://example.com/") }

func scheme(u *url.URL) bool { return strings.HasPrefix(u.String(), "https://") }

func extension(u *url.URL) bool { return strings.HasSuffix(u.Path, "index.html") }
