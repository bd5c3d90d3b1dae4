package decodebeforeparse

import (
	"net/http"
	"net/url"
	"strings"
)

func cutOut(w http.ResponseWriter, r *http.Request) {
	const key = "back="
	if back, err := url.QueryUnescape(r.URL.RawQuery[strings.Index(r.URL.RawQuery, key)+len(key):]); err == nil {
		http.Redirect(w, r, back, http.StatusFound)
	}
}
