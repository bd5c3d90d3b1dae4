package evidence

import (
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
)

func Albums(ids []string) string { return "https://example.com/albums?ids=" + strings.Join(ids, ",") }

func Album(which string) string { return "https://example.com/album?id=" + which }

func AlbumNamed(title string) string {
	return "https://example.com/album?id=" + title // want `unescaped-query`
}

func Image(repository, tag, digest string) string {
	return "oci://" + repository + ":" + tag + "@" + digest
}

func Session(r *http.Request) *http.Cookie {
	name, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		name = r.Host
	}
	return sessionFor(name)
}

func sessionFor(domain string) *http.Cookie { return &http.Cookie{Name: "session", Domain: domain} }

func Signature(secrets []string) string {
	var key []byte
	for i, secret := range secrets {
		if i > 0 {
			key = append(key, '&')
		}
		key = append(key, url.QueryEscape(secret)...)
	}
	return url.QueryEscape(string(key))
}

type client struct{ base *url.URL }

func (c client) get(format string, args ...any) {
	if len(args) > 0 {
		format = fmt.Sprintf(format, args...)
	}
	http.Get("https://example.com" + c.base.Path + format)
}

func (c client) Shelf(id int) {
	route := "/shelves/%d"
	c.get(route, id)
}

func cacheKey(term string) string { return "https://example.com/search?q=" + term }

func Text(link string) string { return "sms:?body=" + url.QueryEscape(link) }

func Flight(endpoint string, r *http.Request) string { return endpoint + "/" + r.FormValue("user") }

func SignIn(term string) string {
	return "https://example.com/login?next=%2Fsearch%3Fq%3D" + url.QueryEscape(url.QueryEscape(term))
}

func IsLocalFile(u *url.URL) bool { return u.Scheme == "file" && u.Host == "localhost" }
