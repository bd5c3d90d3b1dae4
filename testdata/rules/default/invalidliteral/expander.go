package invalidliteral

import (
	"net/http"
	"strings"
)

func Expand(pattern, version string) (*http.Response, error) {
	var b strings.Builder
	b.WriteString("https://example.com/")
	for _, directive := range pattern {
		switch directive {
		case 'v':
			b.WriteString("v1")
		case '%':
			b.WriteByte('%')
		}
	}
	return http.Get(b.String())
}
