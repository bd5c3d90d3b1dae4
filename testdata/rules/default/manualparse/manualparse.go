package manualparse

import (
	"net/url"
	"strings"
)

func options(u *url.URL) map[string]string {
	all := map[string]string{}
	for _, pair := range strings.Split(u.RawQuery, "&") {
		parts := strings.SplitN(pair, "=", 2) // want `manual-parse: .*"a b" arrives as "a\+b"`
		all[parts[0]] = parts[1]
	}
	return all
}

func decoded(u *url.URL) map[string]string {
	all := map[string]string{}
	for _, pair := range strings.Split(u.RawQuery, "&") {
		key, value, _ := strings.Cut(pair, "=")
		all[key], _ = url.QueryUnescape(value)
	}
	return all
}

func withoutToken(u *url.URL) {
	var kept []string
	for _, pair := range strings.Split(u.RawQuery, "&") {
		if key, _, _ := strings.Cut(pair, "="); key != "token" {
			kept = append(kept, pair)
		}
	}
	u.RawQuery = strings.Join(kept, "&")
}

func environment(entry string) string {
	_, value, _ := strings.Cut(entry, "=")
	return value
}
