package droppedpart

import (
	"net/http"
	"net/url"
)

func addSlash(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("location", r.URL.EscapedPath()+"/") // want `dropped-part: .*"/a\?b=1" loses "b"`
}

func addSlashKeepingQuery(w http.ResponseWriter, r *http.Request) {
	to := r.URL.EscapedPath() + "/"
	if r.URL.RawQuery != "" {
		to += "?" + r.URL.RawQuery
	}
	http.Redirect(w, r, to, http.StatusFound)
}

func withoutQuery(w http.ResponseWriter, r *http.Request) {
	if r.URL.RawQuery == "" {
		http.Redirect(w, r, r.URL.EscapedPath()+"/", http.StatusFound)
	}
}

func afterPost(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, r.URL.EscapedPath(), http.StatusSeeOther)
}

func otherPage(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, r.URL.EscapedPath()+"/edit", http.StatusFound)
}

func upgrade(w http.ResponseWriter, r *http.Request) {
	u := url.URL{Scheme: "https", Host: r.Host, Path: r.URL.Path, RawPath: r.URL.RawPath}
	http.Redirect(w, r, u.String(), http.StatusFound) // want `dropped-part: .*loses "b"`
}

func upgradeCopy(w http.ResponseWriter, r *http.Request) {
	u := *r.URL
	u.Scheme, u.Host = "https", r.Host
	http.Redirect(w, r, u.String(), http.StatusFound)
}

func proxy(r *http.Request) (*http.Request, error) {
	return http.NewRequest(r.Method, "http://backend"+r.URL.EscapedPath(), r.Body) // want `dropped-part: .*loses "b"`
}

func send(base url.URL, ref string) (*http.Response, error) {
	rel, err := url.Parse(ref)
	if err != nil {
		return nil, err
	}
	base.Path += rel.Path // want `dropped-part: .*"/a%2Fb" turns into "/a/b"`
	return http.Get(base.String())
}

func sendWhole(base url.URL, ref string) (*http.Response, error) {
	rel, err := url.Parse(ref)
	if err != nil {
		return nil, err
	}
	base.RawPath = base.EscapedPath() + rel.EscapedPath()
	base.Path += rel.Path
	return http.Get(base.String())
}

func Agent(base url.URL, name string) {
	send(base, "/agents/"+url.PathEscape(name))
	sendWhole(base, "/agents/"+url.PathEscape(name))
}
