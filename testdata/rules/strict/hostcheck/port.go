package hostcheck

import (
	"net/url"
	"strings"
)

func endsWithPort(u *url.URL) bool {
	return strings.HasSuffix(u.Host, ".example.com") // want `host-check: u.Host keeps the port`
}
