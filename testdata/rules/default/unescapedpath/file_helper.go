package unescapedpath

import (
	"net/url"
	"os"
	"path/filepath"
)

func parseFileName(name string) (*url.URL, error) {
	return url.Parse("file://" + name) // want `unescaped-path: name is in a file: URL`
}

// The helper is blamed once, and not each element of the join.
func InWorkingDirectory(name string) (*url.URL, error) {
	dir, _ := os.Getwd()
	joined := filepath.Join(dir, name)
	return parseFileName(joined)
}
