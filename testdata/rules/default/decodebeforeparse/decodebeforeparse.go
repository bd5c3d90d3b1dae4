package decodebeforeparse

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

func query(u *url.URL) (url.Values, error) {
	plain, _ := url.QueryUnescape(u.RawQuery) // want `decode-before-parse: .*"a&b" arrives as "a"`
	return url.ParseQuery(plain)
}

func sent(u *url.URL) (*http.Response, error) {
	plain, _ := url.QueryUnescape(u.String()) // want `decode-before-parse: .*"a&b" arrives as "a"`
	return http.Get(plain)
}

func Checked(name string) (string, error) {
	if strings.Contains(name, "..") {
		return "", errors.New("outside the root")
	}
	return url.PathUnescape(name) // want `decode-before-parse: .*"%2e%2e" passes`
}

func CheckedAfter(name string) (string, error) {
	plain, err := url.PathUnescape(name)
	if err != nil || strings.Contains(plain, "..") {
		return "", errors.New("outside the root")
	}
	return plain, nil
}

func forDisplay(u *url.URL) {
	plain, _ := url.QueryUnescape(u.String())
	fmt.Println(plain)
}

func nested(r *http.Request) (*url.URL, error) { return url.Parse(r.FormValue("next")) }
