package missingencode

import (
	"encoding/xml"
	"fmt"
	"html"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strings"
)

func CopyObject(r *http.Request, bucket, key, uploadID, tag string) {
	r.Header.Set("x-amz-copy-source", bucket+"/"+key)              // want `missing-encode: key .*"a%41" arrives as "aA"`
	r.Header.Set("x-amz-copy-source", path.Join("/", bucket, key)) // want `missing-encode`
	r.Header.Set("x-amz-copy-source", bucket+"/"+url.QueryEscape(key))
	r.Header.Set("x-amz-copy-source", url.PathEscape(bucket+"/"+key)) // want `wrong-encoder: .*"a\+b" arrives as "a b"`
	r.Header.Set("x-amz-copy-source", strings.ReplaceAll(url.PathEscape(bucket+"/"+key), "+", "%2B"))
	r.Header.Set("x-amz-copy-source", bucket+"/"+uploadID)
	r.Header.Set("x-amz-copy-source", bucket+"/"+key+"?versionId="+tag) // want `missing-encode: key`
}

func Move(r *http.Request, root, to string) {
	r.Header.Set("Destination", root+to) // want `missing-encode`
}

func MoveTo(r *http.Request, to *url.URL, target string) {
	r.Header.Set("Destination", to.String())
	r.Header.Set("Destination", target)
}

type response struct {
	Href   string `xml:"D:href"`
	Status string `xml:"D:propstat>D:status"`
}

type feedLink struct {
	Href string `xml:"href,attr"`
}

func Propfind(w http.ResponseWriter, r *http.Request) {
	out := xml.NewEncoder(w)
	_ = out.Encode(response{Href: r.URL.Path}) // want `missing-encode: .*a WebDAV href`
	_ = out.Encode(response{Href: r.URL.EscapedPath()})
	_ = out.Encode(feedLink{Href: r.URL.Path})
}

func Lock(w http.ResponseWriter, r *http.Request) {
	fmt.Fprintf(w, "<D:lockroot><D:href>%s</D:href></D:lockroot>", r.URL.Path) // want `missing-encode`
	fmt.Fprintf(w, "<D:href>/</D:href>%s", r.URL.Path)
}

func Listing(w http.ResponseWriter, entries []fs.DirEntry) {
	for _, entry := range entries {
		fmt.Fprintf(w, `<a href="%s">file</a>`, html.EscapeString(entry.Name())) // want `missing-encode: .*a link`
		fmt.Fprintf(w, `<a href="./%s">%s</a>`, url.PathEscape(entry.Name()), html.EscapeString(entry.Name()))
	}
}

func Contents(entries []fs.DirEntry) string {
	var page strings.Builder
	for _, entry := range entries {
		fmt.Fprintf(&page, "- [%s](%s)\n", entry.Name(), entry.Name()) // want `missing-encode`
	}
	return page.String()
}
