package urljoin

import (
	"net/url"
	"path/filepath"
	"runtime"
)

func portable(name string) string {
	if runtime.GOOS == "windows" {
		name = filepath.ToSlash(name)
	}
	return name
}

func Portable(folder, name string) *url.URL {
	return &url.URL{Scheme: "https", Host: "example.com", Path: portable(filepath.Join(folder, name))}
}
