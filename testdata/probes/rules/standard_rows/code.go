// Functions and fields of the standard library.
package standardrows

import (
	"crypto/x509"
	"mime"
	"net/http"
	"net/url"
	"path"
	"strings"
)

func Fragment(u *url.URL, v url.Values) { u.Fragment = v.Encode() } // BUG

func Attachment(name string) string {
	return mime.FormatMediaType("attachment", map[string]string{"filename": url.PathEscape(name)}) // BUG
}

func Parent(u *url.URL) { http.Get(path.Dir(u.String()) + "/x") } // BUG

func ClientIP(r *http.Request) string { return strings.Split(r.RemoteAddr, ":")[0] } // BUG

func Verify(c *x509.Certificate, u *url.URL) error { return c.VerifyHostname(u.Host) } // BUG

func Moved(w http.ResponseWriter, r *http.Request) {
	w.Header()["Location"] = []string{"/v2" + r.URL.Path} // BUG
}
