package evidence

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

func TestSuggests(t *testing.T) {
	for class, test := range map[Class]struct{ yes, no string }{
		URL:         {"url baseURL urlStr endpoints apiBase redirect_uri", "curl urlCount base security"},
		AbsoluteURL: {"serverURL origin Referer", "requestURI original path"},
		Route:       {"path mountPrefix queryString hostAddr", "name pathology title"},
		Path:        {"path mountPrefix dir", "serverURL name"},
		Slashes:     {"repo branch fullName filePath", "owner user"},
		Harmless:    {"id userIDs pageStr commitSHA apiKey accessToken", "name valid idea key nextPageToken"},
		FreeText:    {"name searchText userEmail nextPageToken", "id nameCount"},
		Encoded:     {"escapedName urlEncode", "name description unescaped notEncoded"},
		Decoder:     {"PathUnescape decodeValue", "escape code"},
		Validator:   {"isValid MatchString checkName", "invalidate checkout"},
		Normaliser:  {"normalizeURL canonical", "abnormal parse"},
		Hostname:    {"cookieDomain hostname", "host domainCount"},
		Message:     {"Errorf Println logRequest Warnf NewError", "Sprintf login Get FetchInfo"},
	} {
		for want, names := range map[bool]string{true: test.yes, false: test.no} {
			for name := range strings.FieldsSeq(names) {
				if Suggests(name, class) != want {
					t.Errorf("Suggests(%q, %s) = %t", name, class, !want)
				}
			}
		}
		if Suggests("", class) {
			t.Errorf("no name at all suggests %s", class)
		}
	}
}

func TestIsTelling(t *testing.T) {
	for name, want := range map[string]bool{"s": false, "v2": false, "value": false, "": false, "id": true, "q": true, "crew": true} {
		if IsTelling(name) != want {
			t.Errorf("IsTelling(%q) = %t", name, !want)
		}
	}
}
