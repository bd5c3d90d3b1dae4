package wholeurlescape

import (
	"net/http"
	"net/url"
	"strings"
)

func percents(u *url.URL) {
	http.Get(strings.ReplaceAll(u.String(), "%", "%25")) // want `whole-url-escape: .*"a%20b" is requested as "a%2520b"`
}

func encodedQuery(u *url.URL) string {
	return u.EscapedPath() + "?" + url.QueryEscape(u.Query().Encode()) // want `whole-url-escape: .*escapes a whole query`
}
