package decodedreuse

import "net/http"

// Path must stay plain text, so the read that feeds it is not changed.
func prefixed(w http.ResponseWriter, r *http.Request) {
	r.URL.Path = "/v2" + r.URL.Path // want `decoded-reuse`
	http.Redirect(w, r, r.URL.Path, http.StatusFound)
}
