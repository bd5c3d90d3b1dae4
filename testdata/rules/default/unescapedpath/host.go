package unescapedpath

import "net/http"

// A value that is named and used as a host holds no delimiter.
func Instance(w http.ResponseWriter, r *http.Request) {
	host := r.PathValue("host")
	if _, err := http.Get("https://" + host); err == nil {
		http.Redirect(w, r, "/instances/"+host+"/posts", http.StatusFound)
	}
}
