package decodebeforeparse

import (
	"net/http"
	"net/url"
	"strings"
)

func cutBetween(w http.ResponseWriter, r *http.Request) {
	const key = "back"
	start := strings.Index(r.URL.RawQuery, key+"=")
	if start < 0 {
		return
	}
	back := r.URL.RawQuery[start+len(key)+1:]
	if end := strings.LastIndexByte(back, '&'); end >= 0 {
		back = back[:end]
	}
	if decoded, err := url.QueryUnescape(back); err == nil {
		http.Redirect(w, r, decoded, http.StatusFound)
	}
}
