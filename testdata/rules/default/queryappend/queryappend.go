package queryappend

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

func Named(callbackURL string, q url.Values) string {
	return callbackURL + "?" + q.Encode() // want `query-append: .*"/cb\?a=1" followed by "\?b=2" has no parameter "b"`
}

func Extended(redirectURI string, q url.Values) string {
	redirectURI += "?" + q.Encode() // want `query-append: redirectURI may have a query`
	return redirectURI
}

func Back(r *http.Request) string {
	return fmt.Sprintf("%s?saved=1", r.Referer()) // want `query-append: .*may have a query`
}

func Again(r *http.Request) string {
	return r.URL.String() + "?retry=1" // want `query-append: .*may have a query`
}

func Looked(redirectURI string, q url.Values) string {
	if strings.Contains(redirectURI, "?") {
		return redirectURI + "&" + q.Encode()
	}
	return redirectURI + "?" + q.Encode()
}

func Cut(r *http.Request) string {
	page, _, _ := strings.Cut(r.Referer(), "?")
	return page + "?saved=1"
}

func Endpoint(baseURL, redirectPath string, q url.Values) (string, string) {
	return baseURL + "?" + q.Encode(), redirectPath + "?" + q.Encode()
}

func own(redirectURL string) string { return redirectURL + "?done=1" }

func Own() string { return own("https://example.com/done") }
