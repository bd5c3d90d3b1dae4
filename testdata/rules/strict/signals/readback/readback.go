// Package readback parses its own mailto: URLs, and so reads a "+" in them as a space.
package readback

import "net/url"

func subjectOf(link string) string {
	u, err := url.Parse(link)
	if err != nil {
		return ""
	}
	return u.Query().Get("subject")
}

func ReadBack(subject string) string {
	return subjectOf("mailto:a@example.com?subject=" + url.QueryEscape(subject)) // want `plus-for-space`
}
