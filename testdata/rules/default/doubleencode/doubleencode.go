package doubleencode

import "net/url"

func intoValues(v url.Values, term string) {
	v.Set("q", url.QueryEscape(term)) // want `double-encode: .*"a b" arrives as "a\+b"`
	v.Add("q", url.PathEscape(term))  // want `double-encode: .*"a b" arrives as "a%20b"`
	v.Set("q", term)
}

func intoLiteral(term string) string {
	return url.Values{"q": {url.QueryEscape(term)}}.Encode() // want `double-encode: .*"a b" arrives as "a\+b"`
}

func twice(term string) string {
	return "https://example.com/?q=" + url.QueryEscape(url.QueryEscape(term)) // want `double-encode: .*"a b" arrives as "a\+b"`
}

func reassigned(v url.Values, term string) {
	term = url.QueryEscape(term) // want `double-encode`
	v.Set("q", term)
}

// The escaped text has a second use, so removing the call is no fix.
func usedTwice(v url.Values, term string) string {
	escaped := url.QueryEscape(term)
	v.Set("q", escaped) // want `double-encode`
	return "https://example.com/?q=" + escaped
}

func intoPath(u *url.URL, name string) {
	u.Path = "/files/" + url.PathEscape(name) // want `double-encode: .*"a b" arrives as "a%20b"`
}

func intoPassword(user, password string) *url.Userinfo {
	return url.UserPassword(user, url.QueryEscape(password)) // want `double-encode: .*"p/w" arrives as "p%2Fw"`
}

func constant(v url.Values) {
	v.Set("city", "New%20York") // want `double-encode: .*"a b" arrives as "a%20b"`
	v.Set("discount", "100%")
}

func pathWithRawPath(u *url.URL, name string) {
	u.Path = "/files/" + name
	u.RawPath = "/files/" + url.PathEscape(name)
}

func joined(u *url.URL, name string) *url.URL {
	return u.JoinPath("files", url.PathEscape(name))
}

func nested(v url.Values, term string) {
	v.Set("next", "/search?q="+url.QueryEscape(term))
}

func nestedQuery(outer, inner url.Values) {
	outer.Set("state", inner.Encode())
}
