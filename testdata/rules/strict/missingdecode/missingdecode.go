package missingdecode

import (
	"net/url"
	"os"
	"strings"
)

func Source(setting string) string {
	return strings.TrimPrefix(setting, "file://") // want `missing-decode: .*file: URI`
}

func Mirrored(u *url.URL) ([]byte, error) {
	return os.ReadFile(u.EscapedPath()) // want `missing-decode: .*"a b" is looked for as "a%20b"`
}
