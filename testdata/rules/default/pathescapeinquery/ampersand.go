package pathescapeinquery

import (
	"net/http"
	"net/url"
)

func ampersandInPath(name string) (*http.Response, error) {
	return http.Get("https://example.com/R&D/" + url.PathEscape(name))
}
