package text

import (
	"net/url"
	"strings"
)

func correctedAsAWhole(name string) string {
	link := "https://example.com/users/" + url.QueryEscape(name)
	return strings.ReplaceAll(link, "+", "%20")
}

func mailCorrectedAsAWhole(subject string) string {
	var b strings.Builder
	b.WriteString("mailto:desk@example.com?subject=")
	b.WriteString(url.QueryEscape(subject))
	return strings.ReplaceAll(b.String(), "+", "%20")
}
