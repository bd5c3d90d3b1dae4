package plusforspace

import (
	"net/http"
	"net/url"
)

func Ban(headers map[string]string, reason string) {
	headers["X-Audit-Log-Reason"] = url.QueryEscape(reason) // want `plus-for-space: .*X-Audit-Log-Reason header, so "a b" arrives as "a\+b"`
}

func Kick(r *http.Request, reason string) {
	r.Header.Set("X-Audit-Log-Reason", url.PathEscape(reason))
}

type member struct {
	Href string `xml:"DAV: href"`
}

func Member(name string) member {
	return member{Href: "/files/" + url.QueryEscape(name)} // want `"a b" arrives as "a\+b"`
}
