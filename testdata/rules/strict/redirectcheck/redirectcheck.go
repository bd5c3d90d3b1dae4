package redirectcheck

import (
	"net/http"
	"strings"
)

func Send(w http.ResponseWriter, r *http.Request, to string) {
	if strings.HasPrefix(to, "/") { // want `redirect-check: .*"//evil.org" passes`
		http.Redirect(w, r, to, http.StatusFound)
	}
}
