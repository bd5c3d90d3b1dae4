package percentinformat

import (
	"fmt"
	"io"
	"net/url"
)

func constant(page int) string {
	return fmt.Sprintf("https://example.com/?q=tag%3Ago%2Cweb&page=%d", page) // want `percent-in-format: "%3A"`
}

func asFormat(w io.Writer, u *url.URL) {
	fmt.Fprintf(w, u.String()) // want `percent-in-format: .*is read as a verb`
}

func inFormat(term string, page int) string {
	return fmt.Sprintf("https://example.com/?q="+url.QueryEscape(term)+"&page=%d", page) // want `percent-in-format: .*is read as a verb`
}

func doubled(page int) string {
	return fmt.Sprintf("https://example.com/?q=tag%%3Ago&page=%d", page)
}

func widths(year, month int) string {
	return fmt.Sprintf("https://example.com/archive/%04d/%02d", year, month)
}

func asArgument(w io.Writer, u *url.URL) {
	fmt.Fprintf(w, "see %s\n", u)
}
