package codec

import "strings"

// A reference is a URL, absolute or relative, cut into its parts. Each part keeps its
// delimiter, so an empty query ("?") differs from none, and joining them gives the URL back.
type reference struct {
	scheme   string // "https:"
	slashes  string // "//" if there is an authority
	userinfo string // "user:password@"
	host     string // "example.com" or "[::1]"
	port     string // ":8080"
	path     string // "/a/b"
	query    string // "?q=1"
	fragment string // "#top"
}

// split cuts s as RFC 3986 appendix B does. It checks nothing.
func split(s string) (r reference) {
	s, r.fragment = cutBefore(s, '#')
	s, r.query = cutBefore(s, '?')
	if i := strings.IndexByte(s, ':'); i >= 0 && strings.IndexByte(s[:i], '/') < 0 {
		r.scheme, s = s[:i+1], s[i+1:]
	}
	if !strings.HasPrefix(s, "//") {
		r.path = s
		return r
	}
	r.slashes = "//"
	s, r.path = cutBefore(s[2:], '/')
	at := strings.LastIndexByte(s, '@')
	r.userinfo, r.host = s[:at+1], s[at+1:]
	if i := strings.LastIndexByte(r.host, ':'); i > strings.LastIndexByte(r.host, ']') {
		r.host, r.port = r.host[:i], r.host[i:]
	}
	return r
}

func cutBefore(s string, delimiter byte) (before, rest string) {
	if i := strings.IndexByte(s, delimiter); i >= 0 {
		return s[:i], s[i:]
	}
	return s, ""
}

func (r *reference) String() string {
	return r.scheme + r.slashes + r.userinfo + r.host + r.port + r.path + r.query + r.fragment
}
