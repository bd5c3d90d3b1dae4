package helpers

import "net/url"

func escapeFor(text string, inQuery bool) string {
	if inQuery {
		return url.QueryEscape(text)
	}
	return url.PathEscape(text)
}

func chosenByFlag(name string) string {
	return "https://example.com/" + escapeFor(name, false) + "?q=" + escapeFor(name, true)
}

func chosenByIndex(name string) string {
	forms := []string{url.PathEscape(name), url.QueryEscape(name)}
	return "https://example.com/" + forms[0] + "?q=" + forms[1]
}
