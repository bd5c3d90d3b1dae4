package hostport

import (
	"net"
	"net/url"
)

// Hostname needs an addressable URL, so there is no fix.
func resolveCurrent(current func() url.URL) ([]string, error) {
	return net.LookupHost(current().Host) // want `host-port`
}
