// Package rows holds mistakes that show only through one row of the table.
package rows

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"
)

func resolved(r *http.Request, resolver *net.Resolver) {
	resolver.LookupIP(r.Context(), "ip", r.RemoteAddr) // want `host-port: .*keeps the port`
}

func multipart(r *http.Request) {
	http.Get("https://example.com/?n=" + r.MultipartForm.Value["n"][0]) // want `unescaped-query: .*arrives as`
}

func lastSegment(r *http.Request) (string, error) {
	_, last := path.Split(r.URL.Path)
	return url.PathUnescape(last) // want `double-decode: .*arrives as`
}

func words(r *http.Request) {
	for _, word := range strings.Fields(r.FormValue("q")) {
		http.Get("https://example.com/words/" + url.QueryEscape(word))
	}
}

func otherBody(r *http.Request) {
	http.Post("https://example.com/write", "application/octet-stream", strings.NewReader("host="+r.FormValue("host")))
}

func Markdown(title string) string {
	return fmt.Sprintf("See [the results](/search?title=%s).", title) // want `unescaped-query: .*arrives as`
}

type Options struct {
	Branch string `url:"branch,omitempty"`
	Route  string `url:"-"`
}

func Tagged(branch string) Options {
	return Options{
		Branch: url.QueryEscape(branch), // want `double-encode: .*the encoder of the url tag`
		Route:  url.PathEscape(branch),
	}
}

func Sign(key []byte, canonicalQuery, other url.Values) ([]byte, [32]byte) {
	digest := sha256.Sum256([]byte("GET\n" + canonicalQuery.Encode())) // want `plus-for-space: .*in signed text`
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(hex.EncodeToString(digest[:])))
	return mac.Sum(nil), sha256.Sum256([]byte(other.Encode()))
}

func Archive(day time.Time) {
	http.Get("https://example.com/archive/" + day.Format("2006/01/02"))
}

func HidesDots(r *http.Request) bool {
	again, err := url.PathUnescape(r.URL.Path)
	return err == nil && strings.Contains(again, "..")
}
