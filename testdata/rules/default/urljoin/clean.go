package urljoin

import (
	"net/http"
	"net/url"
	"path"
)

func sibling(u *url.URL) {
	http.Get(path.Dir(u.String()) + "/index") // want `url-join: path.Dir cleans a URL`
}

func directory(u *url.URL) string { return path.Dir(u.Path) }
