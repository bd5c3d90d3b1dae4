package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/urllint/urllint/cmd/urllint/internal/driver"
	"github.com/urllint/urllint/internal/source"
)

func TestGitLab(t *testing.T) {
	r := sample(t, "a.go")
	want := `[{"check_name": "some-rule", "description": "some-rule: 100% wrong", "fingerprint": "` + source.Digest(r.fingerprints()[0]) + `",
		"location": {"lines": {"begin": 4}, "path": "a.go"}, "severity": "major"}]`
	if got := printed(t, r, GitLab); compact(t, got) != compact(t, want) {
		t.Errorf("got:\n%s", got)
	}
	// GitLab shows one of the findings that share a fingerprint.
	if r.Findings = append(r.Findings, r.Findings[0]); r.fingerprints()[0] == r.fingerprints()[1] {
		t.Error("two findings share a fingerprint")
	}
	if got := printed(t, new(Report), GitLab); got != "[]\n" {
		t.Errorf("a clean run gives %q", got)
	}
}

func TestCheckstyle(t *testing.T) {
	r := sample(t, "a&b.go")
	r.Findings = append(r.Findings, r.Findings[0])
	r.Findings[1].Message = `some-rule: "<x>"`
	const want = `<?xml version="1.0" encoding="UTF-8"?>
<checkstyle version="5.0">
  <file name="a&amp;b.go">
    <error line="4" column="15" severity="error" message="100% wrong" source="urllint.some-rule"></error>
    <error line="4" column="15" severity="error" message="&#34;&lt;x&gt;&#34;" source="urllint.some-rule"></error>
  </file>
</checkstyle>
`
	if got := printed(t, r, Checkstyle); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestRDJSON(t *testing.T) {
	const want = `{"diagnostics": [{
		"code": {"value": "some-rule"},
		"location": {"path": "a.go", "range": {"end": {"column": 19, "line": 4}, "start": {"column": 18, "line": 4}}},
		"message": "100% wrong",
		"related_locations": [{
			"location": {"path": "a.go", "range": {"end": {"column": 9, "line": 3}, "start": {"column": 8, "line": 3}}},
			"message": "it comes from here"}],
		"severity": "ERROR",
		"suggestions": [{"range": {"end": {"column": 20, "line": 4}, "start": {"column": 1, "line": 4}}, "text": "\tget(\"😀é/\" + esc(s))"}]
	}], "source": {"name": "urllint"}}`
	r := sample(t, "a.go")
	if got := printed(t, r, RDJSON); compact(t, got) != compact(t, want) {
		t.Errorf("got:\n%s", got)
	}
	fix := &r.Findings[0].Fixes[0]
	fix.Edits = append(fix.Edits, driver.Edit{File: fix.Edits[0].File, Start: 9, End: 9, NewText: []byte("; import . \"esc\"")})
	if got := compact(t, printed(t, r, RDJSON)); !strings.Contains(got, `"suggestions":[]`) {
		t.Errorf("half a fix is suggested: %s", got)
	}
}

func TestSARIFHasNoPlaceInTheModuleCache(t *testing.T) {
	r := traced(t, 1, 2, 5)
	r.Findings[0].Related[2].ReadOnly = true
	if got := printed(t, r, SARIF); strings.Contains(got, "step 5") || !strings.Contains(got, "See: [step 1](1), [see this](2)") {
		t.Errorf("got %s", got)
	}
}

func TestSARIFKeepsAPathOnAnotherDriveAbsolute(t *testing.T) {
	r := sample(t, "a.go")
	r.Dir = "elsewhere" // no relative path leads from it to an absolute file, either
	if got := compact(t, printed(t, r, SARIF)); !strings.Contains(got, `{"uri":"file:///`) || strings.Contains(got, `"uriBaseId"`) {
		t.Errorf("got %s", got)
	}
}

// The values are those that GitHub's own action computes.
func TestLineHashes(t *testing.T) {
	abcd := []string{"271789c17abda88f:1", "54703d4cd895b18:1", "180aee12dab6264:1", "a23a3dc5e078b07b:1"}
	for text, want := range map[string][]string{"": {"c129715d7a2bc9a3:1"}, " a\nb\n  \t\tc\n d": abcd, "a\r\nb\rc\r\nd": abcd} {
		if got := lineHashes([]byte(text)); !slices.Equal(got, want) {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
