package unescapedpath

import (
	"encoding/base64"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
)

func Profile(r *http.Request) (*http.Response, error) {
	return http.Get("https://example.com/users/" + r.FormValue("name")) // want `unescaped-path: .*"a\?b" arrives as "a"`
}

func Element(r *http.Request) (string, error) {
	return url.JoinPath("https://example.com", "tags", r.PathValue("tag")) // want `unescaped-path: .*"a%41" arrives as "aA"`
}

func Blob(sum []byte) (*http.Response, error) {
	return http.Get("https://example.com/blobs/" + base64.StdEncoding.EncodeToString(sum)) // want `unescaped-path`
}

func Shelf(label string) (*http.Response, error) {
	return http.Get("https://example.com/shelves/" + url.PathEscape(label))
}

// Shelf shows that a label needs escaping.
func ShelfBooks(label string) (*http.Response, error) {
	return http.Get("https://example.com/shelves/" + label + "/books") // want `unescaped-path: .*"a\?b" arrives as "a"`
}

func Absolute(dir string) (*url.URL, error) {
	absolute, _ := filepath.Abs(dir)
	return url.Parse("file://" + absolute) // want `unescaped-path: .*"a#b" arrives as "a"`
}

func NoEvidence(team string) (*http.Response, error) {
	return http.Get("https://example.com/teams/" + team)
}

func PlainField(u *url.URL, r *http.Request) {
	u.Path = "/users/" + r.FormValue("name")
}

func OnDisk(r *http.Request) ([]byte, error) {
	return os.ReadFile("/var/users/" + r.FormValue("name"))
}
