package redirectcheck

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
)

func rooted(w http.ResponseWriter, r *http.Request) {
	next := r.FormValue("next")
	if !strings.HasPrefix(next, "/") { // want `redirect-check: .*"//evil.org" passes and leads to another host`
		next = "/"
	}
	http.Redirect(w, r, next, http.StatusFound)
}

func hostless(w http.ResponseWriter, r *http.Request) {
	next := r.URL.Query().Get("next")
	if u, err := url.Parse(next); err == nil && u.Host == "" { // want `redirect-check: .*"/\\\\evil.org" passes`
		w.Header().Set("Location", next)
	}
}

func isLocal(target string) bool {
	return len(target) > 1 && target[0] == '/' && target[1] != '/' // want `redirect-check: .*"/\\\\evil.org" passes`
}

func helper(w http.ResponseWriter, r *http.Request) {
	if next := r.FormValue("next"); isLocal(next) {
		http.Redirect(w, r, next, http.StatusFound)
	}
}

func IsSafeRedirect(target string) bool {
	u, err := url.Parse(target)
	return err == nil && !u.IsAbs() // want `redirect-check: .*"//evil.org" passes`
}

func thorough(w http.ResponseWriter, r *http.Request) {
	if next := r.FormValue("next"); len(next) > 1 && next[0] == '/' && next[1] != '/' && next[1] != '\\' {
		http.Redirect(w, r, next, http.StatusFound)
	}
}

var simple = regexp.MustCompile(`^/[a-z]`)

func matched(w http.ResponseWriter, r *http.Request) {
	if next := r.FormValue("next"); simple.MatchString(next) {
		http.Redirect(w, r, next, http.StatusFound)
	}
}

func untested(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, r.FormValue("next"), http.StatusFound)
}
