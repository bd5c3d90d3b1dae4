package evidence

import (
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
)

func WithToken(accessToken string) string { return "https://example.com/me?token=" + accessToken }

// The function itself shows that this token needs escaping.
func Both(form url.Values, link, siteToken string) string {
	form.Set("token", siteToken)
	return link + "&token=" + siteToken // want `unescaped-query`
}

func Upload(entry fs.DirEntry) {
	http.Get("https://example.com/inbox/" + entry.Name()) // want `unescaped-path`
}

func Download(w http.ResponseWriter, title string) {
	w.Header().Set("Content-Disposition", "attachment; filename="+url.QueryEscape(title)) // want `plus-for-space`
	w.Header().Set("Content-Disposition", "attachment; filename*=UTF-8''"+title)          // want `unescaped-path`
	w.Header().Set("Content-Disposition", `attachment; filename="`+title+`"`)
}

type form struct{ fields map[string]string }

func (f form) sign(r *http.Request) { f.fields["note"] = r.FormValue("note") }

func (f form) target() { http.Get("https://example.com/" + f.fields["bucket"]) }

var unset url.URL

func IsUnset(u url.URL) bool { return u == unset }

func Moved(req *http.Request, resp *http.Response) bool {
	return resp.Request.URL.String() != req.URL.String()
}

func Seen(seen map[*url.URL]bool, link string) bool {
	u, _ := url.Parse(link)
	return seen[u] // want `url-compare`
}

var ours = []string{".example.com", ".example.org"}

func IsOurs(u *url.URL) bool {
	return slices.ContainsFunc(ours, func(suffix string) bool { return strings.HasSuffix(u.Hostname(), suffix) })
}

func Site(r *http.Request) string {
	return strings.Split(r.Host, ":")[0] // want `host-port`
}

func HasEscapes(r *http.Request) bool {
	plain, err := url.PathUnescape(r.URL.Path)
	return err != nil || plain != r.URL.Path
}

func Visit(visited map[string]bool, link string) {
	u, _ := url.Parse(link)
	visited[u.String()] = true // want `url-compare`
}

func IsLocal(u *url.URL) bool {
	switch u.Host { // want `host-port`
	case "localhost", "127.0.0.1":
		return true
	}
	return false
}

func Login(address string) (string, error) {
	account, _, _ := strings.Cut(address, "@")
	return url.QueryUnescape(account) // want `wrong-decoder`
}

func File(ref string) (string, error) {
	return url.PathUnescape(path.Clean(ref)) // want `decode-before-parse`
}
