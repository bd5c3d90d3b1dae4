package hostport

import (
	"net"
	"net/url"
)

func current() url.URL { return url.URL{} }

// Hostname needs an addressable URL, so there is no fix.
func resolveCurrent() ([]string, error) {
	return net.LookupHost(current().Host) // want `host-port`
}
