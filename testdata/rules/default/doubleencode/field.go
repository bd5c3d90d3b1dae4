package doubleencode

import "net/url"

func wholeField(u *url.URL, name string) {
	u.Path = url.PathEscape(name)      // want `double-encode: .*"a b" arrives as "a%20b"`
	u.Fragment = url.QueryEscape(name) // want `double-encode: .*"a b" arrives as "a\+b"`
}

func wholeFieldInLiteral(name string) url.URL {
	return url.URL{Path: url.QueryEscape(name)} // want `double-encode: .*"a b" arrives as "a\+b"`
}
