package urljoin

import (
	"net/url"
	"path"
	"path/filepath"
)

func constantBase() string {
	return path.Join("https://example.com", "docs") // want `url-join: .*becomes "https:/h/a"`
}

func printedBase(u *url.URL) string {
	return filepath.Join(u.String(), "docs") // want `url-join: .*becomes "https:/h/a"`
}

func backslashes(u *url.URL) {
	u.Path = filepath.Join(u.Path, "docs") // want `url-join: .*on Windows`
}

func queryElement(u *url.URL) *url.URL {
	return u.JoinPath("docs?lang=en") // want `url-join: .*is sent as "a%3Fb=1"`
}

func pathOnly(u *url.URL) {
	u.Path = path.Join(u.Path, "docs")
}

func onDisk(dir string, u *url.URL) string {
	return filepath.Join(dir, u.Hostname(), "index.html")
}
