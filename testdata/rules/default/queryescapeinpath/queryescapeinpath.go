package queryescapeinpath

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
)

func absolute(name string) string {
	return "https://example.com/users/" + url.QueryEscape(name) // want `query-escape-in-path: .*"a b" arrives as "a\+b"`
}

func afterBase(base, name string) (*http.Response, error) {
	return http.Get(base + "/users/" + url.QueryEscape(name) + "/keys") // want `query-escape-in-path: .*"a b" arrives as "a\+b"`
}

func beforeQuery(name, tab string) string {
	return fmt.Sprintf("/users/%s?tab=%s", url.QueryEscape(name), url.QueryEscape(tab)) // want `query-escape-in-path: url.QueryEscape\(name\)`
}

func element(base, name string) (string, error) {
	return url.JoinPath(base, "users", url.QueryEscape(name)) // want `query-escape-in-path`
}

// The query needs the call as it is, so there is no fix.
func inBothParts(name string) string {
	escaped := url.QueryEscape(name)
	return "https://example.com/users/" + escaped + "?highlight=" + escaped // want `query-escape-in-path`
}

func corrected(name string) string {
	return "https://example.com/users/" + strings.ReplaceAll(url.QueryEscape(name), "+", "%20")
}

func withoutSpaces(id int) string {
	return "https://example.com/users/" + url.QueryEscape(strconv.Itoa(id))
}

func cacheFile(dir, key string) ([]byte, error) {
	return os.ReadFile(dir + "/" + url.QueryEscape(key))
}
