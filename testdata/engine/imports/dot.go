package imports

import (
	. "fmt"
	. "net/url"
)

func dotted(v Values, name string) string {
	v.Set("q", QueryEscape(name))                               // want `double-encode`
	return Sprintf("https://example.com/%s", QueryEscape(name)) // want `query-escape-in-path`
}
