package text

import (
	"bytes"
	"fmt"
	"net/url"
	"strings"
)

func builder(name string) string {
	var b strings.Builder
	b.WriteString(site)
	b.WriteByte('/')
	b.WriteString(url.QueryEscape(name)) // want `query-escape-in-path`
	b.WriteRune('?')
	b.WriteString("from=")
	b.WriteString(url.QueryEscape(name))
	return b.String()
}

func buffer(term string) string {
	b := bytes.NewBufferString(site)
	fmt.Fprintf(b, "/search?q=%s", url.PathEscape(term)) // want `path-escape-in-query`
	return b.String()
}

func reset(term string) string {
	var b bytes.Buffer
	b.WriteString(search)
	b.Reset()
	b.WriteString(users)
	b.WriteString(url.PathEscape(term))
	return b.String()
}

func writeName(b *strings.Builder, name string) {
	b.WriteString("?name=")
	b.WriteString(url.QueryEscape(name))
}

// The helper has moved on to the query.
func writtenByHelper(name string) string {
	var b strings.Builder
	b.WriteString(users)
	writeName(&b, name)
	b.WriteString(url.QueryEscape(name))
	return b.String()
}
