package wrongencoder

import (
	"fmt"
	"html"
	"net/url"
	"strconv"
	"strings"
)

func Spaces(term string) string {
	return "https://example.com/?q=" + strings.ReplaceAll(term, " ", "+") // want `wrong-encoder: .*"a&b" arrives as "a"`
}

func SpacesInPath(title string) string {
	return "https://example.com/wiki/" + strings.ReplaceAll(title, " ", "%20") // want `wrong-encoder: .*"a\?b" arrives as "a"`
}

func Markup(term string) string {
	return "https://example.com/?q=" + html.EscapeString(term) // want `wrong-encoder: .*"a&b" arrives as "a"`
}

func unpadded(c byte) string {
	return fmt.Sprintf("%%%x", c) // want `wrong-encoder: .*is written as "%a"`
}

func unpaddedByHand(c byte) string {
	return "%" + strconv.FormatInt(int64(c), 16) // want `wrong-encoder: .*is written as "%a"`
}

func byRune(text string) string {
	var b strings.Builder
	for _, r := range text {
		fmt.Fprintf(&b, "%%%02X", r) // want `wrong-encoder: .*"€" is written as "%20AC"`
	}
	return b.String()
}

func byByte(text string) string {
	var b strings.Builder
	for _, c := range []byte(text) {
		fmt.Fprintf(&b, "%%%02X", c)
	}
	return b.String()
}

func BothLayers(term string) string {
	return `<a href="https://example.com/?q=` + html.EscapeString(url.QueryEscape(term)) + `">`
}
