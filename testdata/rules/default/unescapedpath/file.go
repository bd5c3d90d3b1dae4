package unescapedpath

import (
	"net/url"
	"path/filepath"
)

func Local(dir string) (*url.URL, error) {
	return url.Parse("file://" + filepath.Join(dir, "index.html")) // want `unescaped-path: .*"a#b" arrives as "a"`
}
