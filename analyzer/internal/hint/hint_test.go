package hint

import (
	"go/parser"
	"strings"
	"testing"
)

func TestName(t *testing.T) {
	for source, want := range map[string]string{
		`id`: "id", `c.opts.baseURL`: "baseURL", `(*id)[1:]`: "id", `ids[i]`: "ids", `v.(string)`: "v", `id.String()`: "id",
		`strings.TrimSpace(id)`: "id", `string(id)`: "id", `c.Owner()`: "Owner", `lookup(a, b)`: "lookup",
		`q.Get("page")`: `"page"`, `vars["page"]`: `"page"`, `a + b`: "",
	} {
		e, err := parser.ParseExpr(source)
		if err != nil {
			t.Fatal(err)
		}
		if got := Name(e); got != want {
			t.Errorf("Name(%s) = %q, want %q", source, got, want)
		}
	}
}

func TestWords(t *testing.T) {
	for name, want := range map[string]string{
		"baseURL": "base url", "URLPath": "url path", "userIDs": "user ids", "API_BASE_URL": "api base url",
		`"public-url"`: "public url", "sha256Sum": "sha sum", "größeMax": "größe max", "_": "", "": "",
	} {
		if got := strings.Join(words(name), " "); got != want {
			t.Errorf("words(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestHints(t *testing.T) {
	for _, test := range []struct {
		holds   func(string) bool
		yes, no string
	}{
		{IsURL, "url baseURL urlStr endpoints apiBase redirect_uri", "curl urlCount base security"},
		{IsAbsoluteURL, "serverURL origin Referer", "requestURI original path"},
		{IsRoute, "path apiPrefix queryString hostAddr", "name pathology title"},
		{IsPath, "path mountPrefix dir", "serverURL name"},
		{HasSlashes, "repo branch fullName filePath", "owner user"},
		{IsToken, "id userIDs pageStr commitSHA apiKey accessToken", "name valid idea key nextPageToken"},
		{IsEncoded, "escapedName urlEncode slug", "name description unescaped"},
		{IsDecoder, "PathUnescape decodeValue", "escape code"},
		{IsValidator, "isValid MatchString checkName", "invalidate checkout"},
		{IsNormaliser, "normalizeURL canonical", "abnormal parse"},
		{IsHostname, "cookieDomain hostname", "host domainCount"},
		{IsTopLevelDomain, "com org de", "json go html 42"},
		{IsMessage, "Errorf Println logRequest Warnf", "Sprintf login Get"},
	} {
		for want, names := range map[bool]string{true: test.yes, false: test.no} {
			for name := range strings.FieldsSeq(names) {
				if test.holds(name) != want {
					t.Errorf("the hint that holds for %q gives %t for %s", test.yes, !want, name)
				}
			}
		}
		if test.holds("") {
			t.Errorf("the hint that holds for %q holds for no name at all", test.yes)
		}
	}
}
