package redirectcheck

import (
	"net/http"
	"strings"
)

// The test picks out the upstream's own paths, and guards nothing.
func Remount(answer *http.Response, w http.ResponseWriter) {
	location := answer.Header.Get("Location")
	if strings.HasPrefix(location, "/") {
		w.Header().Set("Location", location)
	}
}
