package hostport

import (
	"fmt"
	"net"
	"net/url"
)

func otherPort(u *url.URL) string {
	return "https://" + u.Hostname() + ":9000/" // want `host-port: .*"::1"`
}

func fromAddress(ip net.IP, port int) string {
	return fmt.Sprintf("http://%s:%d/health", ip.String(), port) // want `host-port: .*"::1"`
}

func secondPort(u *url.URL) string {
	return "https://" + u.Host + ":9000/" // want `host-port: .*"h:80" gets a second one`
}

func resolve(u *url.URL) ([]string, error) {
	return net.LookupHost(u.Host) // want `host-port: .*"h:8080"`
}

func joined(u *url.URL) string {
	return "https://" + net.JoinHostPort(u.Hostname(), "9000") + "/"
}

func sameHost(u *url.URL) string { return "https://" + u.Host + "/health" }

func local(port int) string { return fmt.Sprintf("http://localhost:%d/", port) }
