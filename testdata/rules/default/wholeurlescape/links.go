package wholeurlescape

import (
	"fmt"
	"net/url"
)

type Links struct{ First, Search string }

func Paged(base string, limit int, term string) Links {
	first := fmt.Sprintf("limit=%d&offset=0", limit)
	return Links{
		First:  base + "/?" + url.QueryEscape(first), // want `whole-url-escape: .*escapes a whole query`
		Search: base + "/?" + url.QueryEscape(term),
	}
}
