package hostport

import (
	"net"
	"net/url"
)

func OnlyNames(u *url.URL) *url.URL {
	name := u.Hostname()
	if net.ParseIP(name) != nil {
		return nil
	}
	u.Host = name
	return u
}
