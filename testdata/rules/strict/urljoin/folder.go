package urljoin

import (
	"os"
	"path/filepath"
)

func location(folder string) string {
	if folder == "" {
		return "https://example.com/static"
	}
	return folder
}

func Index(folder string) ([]byte, error) {
	return os.ReadFile(filepath.Join(location(folder), "index.html")) // want `url-join`
}
