package hostport

import (
	"net"
	"net/http"
	"net/url"
)

func Secure(r *http.Request, port string) (*url.URL, error) {
	name, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		name = r.Host
	}
	host := name
	if port != "443" {
		host = net.JoinHostPort(name, port) // want `host-port: .*keeps its brackets`
	}
	return &url.URL{Scheme: "https", Host: host}, nil // want `host-port: .*"::1" gives a host that does not parse`
}

// The host is bare only if there was no port, and then nothing has taken its brackets off.
func Rejoined(address string) *url.URL {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		host = address
	}
	if port != "" {
		host = net.JoinHostPort(host, port)
	}
	return &url.URL{Scheme: "https", Host: host}
}
