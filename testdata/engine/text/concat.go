package text

import "net/url"

const (
	site   = "https://example.com"
	users  = site + "/users/"
	search = site + "/search?q="
)

func constants(name string) []string {
	return []string{
		users + url.QueryEscape(name), // want `query-escape-in-path`
		search + url.QueryEscape(name),
	}
}

func appended(name string) string {
	link := site
	link += "/users/"
	link += url.QueryEscape(name) // want `query-escape-in-path`
	link += "?from="
	link += url.QueryEscape(name)
	return link
}

func parenthesised(name string) string {
	return site + ("/users/" + (url.QueryEscape(name))) // want `query-escape-in-path`
}

var tags = site + "/tags/"

func packageVariable(name string) string {
	return tags + url.QueryEscape(name) // want `query-escape-in-path`
}

// What a constant becomes is known, and only a space goes wrong.
func folded() []string {
	return []string{
		users + url.QueryEscape("Ann Lee"), // want `query-escape-in-path: .*"Ann Lee" arrives as "Ann\+Lee"`
		users + url.QueryEscape("ann"),
	}
}

type link string

func converted(name string) link {
	escaped := []byte(url.QueryEscape(name)) // want `query-escape-in-path`
	return link(users) + link(string(escaped))
}
