package wholeurlescape

import (
	"net/http"
	"net/url"
	"strings"
)

func whole(u *url.URL) (*http.Response, error) {
	return http.Get(url.QueryEscape(u.String())) // want `whole-url-escape: .*is sent as "https%3A%2F%2Fh%2Fa"`
}

func query(u *url.URL, city string) {
	u.RawQuery = url.QueryEscape("units=metric&city=" + city) // want `whole-url-escape: .*is sent as "a%3D1%26b%3D%2520"`
}

func segments(name string) (*http.Response, error) {
	return http.Get("https://example.com" + url.PathEscape("/users/"+name)) // want `whole-url-escape: .*is sent as "%2Fa%2Fb"`
}

func asValue(u *url.URL) (*http.Response, error) {
	return http.Get("https://example.com/login?next=" + url.QueryEscape(u.String()))
}

func asSegment(group, project string) (*http.Response, error) {
	return http.Get("https://example.com/projects/" + url.PathEscape(group+"/"+project))
}

func slashesRestored(name string) (*http.Response, error) {
	return http.Get("https://example.com" + strings.ReplaceAll(url.PathEscape("/docs/"+name), "%2F", "/"))
}
