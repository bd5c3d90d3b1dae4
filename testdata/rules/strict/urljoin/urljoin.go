package urljoin

import "path"

func Named(serverURL string) string {
	return path.Join(serverURL, "docs") // want `url-join: .*becomes "https:/h/a"`
}

func Directory(root string) string { return path.Join(root, "docs") }
