package unescapedquery

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"
)

func Search(term string) string {
	return "https://example.com/search?q=" + term // want `unescaped-query: .*"a&b" arrives as "a"`
}

func Relative(city string, page int) string {
	return fmt.Sprintf("/shops?page=%d&city=%s", page, city) // want `unescaped-query: city .*"a&b" arrives as "a"`
}

func Forward(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, "/login?user="+r.FormValue("user"), http.StatusFound) // want `unescaped-query: .*"a&b" arrives as "a"`
}

func Raw(u *url.URL, author string) {
	u.RawQuery = "author=" + author // want `unescaped-query`
}

func Signature(sum []byte) string {
	return "https://example.com/?sig=" + base64.StdEncoding.EncodeToString(sum) // want `unescaped-query: .*\+.* arrives as `
}

func Since(t time.Time) string {
	return "https://example.com/?since=" + t.Format(time.RFC3339) // want `unescaped-query: .*\+.* arrives as `
}

func Return(back *url.URL) string {
	return "https://example.com/login?next=" + back.String() // want `unescaped-query`
}

func Form(comment string) (*http.Response, error) {
	body := strings.NewReader("comment=" + comment) // want `unescaped-query`
	return http.Post("https://example.com/", "application/x-www-form-urlencoded", body)
}
