package codec_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/idna"

	"github.com/urllint/urllint/codec"
)

// wptFile locates a file from url/resources of web-platform-tests.
func wptFile(t *testing.T, name string) string {
	t.Helper()
	dir := os.Getenv("URLLINT_WPT")
	if dir == "" {
		t.Skip("set URLLINT_WPT to a directory of web-platform-tests URL data")
	}
	return filepath.Join(dir, name)
}

// A score counts cases, so that a selection that matches nothing cannot pass.
type score struct {
	t           *testing.T
	passed, ran int
}

func newScore(t *testing.T, name string, atLeast int) *score {
	s := &score{t: t}
	t.Cleanup(func() {
		t.Logf("%s: %d of %d pass", name, s.passed, s.ran)
		if s.passed < atLeast && !t.Skipped() {
			t.Errorf("%s: want at least %d", name, atLeast)
		}
	})
	return s
}

func (s *score) check(input string, got, want any) {
	s.t.Helper()
	s.ran++
	if reflect.DeepEqual(got, want) {
		s.passed++
	} else {
		s.t.Errorf("%+q: got %+q, want %+q", input, got, want)
	}
}

// The URL parser drops these before it encodes anything.
var dropTabsAndNewlines = strings.NewReplacer("\t", "", "\n", "", "\r", "").Replace

func querySetFor(url string) *codec.Set {
	scheme, _, _ := strings.Cut(url, ":")
	if codec.DefaultPort(scheme) != "" || scheme == "file" {
		return codec.WHATWGSpecialQuery
	}
	return codec.WHATWGQuery
}

func TestWPTPercentEncoding(t *testing.T) {
	type row struct {
		Input  string
		Output map[string]string
	}
	rows, s := readCases[row](t, wptFile(t, "percent-encoding.json")), newScore(t, "encoding", 7)
	for _, c := range rows {
		s.check(c.Input, codec.WHATWGSpecialQuery.Encode(c.Input), c.Output["utf-8"])
	}
}

type inputOutput struct {
	Input  string
	Output any
}

func TestWPTForms(t *testing.T) {
	rows, s := readCases[inputOutput](t, wptFile(t, "urlencoded-parser-data.json")), newScore(t, "forms", 35)
	for _, c := range rows {
		s.check(c.Input, pairsAsJSON(codec.ParseForm(c.Input)), c.Output)
	}
}

func TestWPTToASCII(t *testing.T) {
	const remappedAfterUnicode15 = "\u180E\u206B\u04C0\U0002F868\u2183\u1E9E"
	rows, s := readCases[inputOutput](t, wptFile(t, "toascii.json")), newScore(t, "hosts", 80)
	for _, c := range rows {
		if strings.HasPrefix(idna.UnicodeVersion, "15.") && strings.ContainsAny(c.Input, remappedAfterUnicode15) {
			t.Logf("%+q needs newer tables than Unicode %s", c.Input, idna.UnicodeVersion)
			s.ran++
			continue
		}
		s.check(c.Input, nilOnError(codec.HostToASCII(c.Input)), c.Output)
	}
}

func TestWPTSetters(t *testing.T) {
	type row struct {
		Href     string
		Value    string `json:"new_value"`
		Expected map[string]string
	}
	groups, s := readJSON[map[string][]json.RawMessage](t, wptFile(t, "setters_tests.json")), newScore(t, "setters", 51)
	for _, setter := range []string{"username", "password", "search", "hash", "pathname"} {
		for _, c := range parseCases[row](t, groups[setter]) {
			want := c.Expected[setter]
			after := func(delimiter string, set *codec.Set) string {
				return delimiter + set.Encode(strings.TrimPrefix(dropTabsAndNewlines(c.Value), delimiter))
			}
			switch {
			case want == "":
			case slices.Contains([]string{"username", "password"}, setter):
				s.check(c.Value, codec.WHATWGUserinfo.Encode(c.Value), want)
			case setter == "search":
				s.check(c.Value, after("?", querySetFor(c.Href)), want)
			case setter == "hash":
				s.check(c.Value, after("#", codec.WHATWGFragment), want)
			case strings.Contains(want, "%"):
				s.check(c.Value, after("/", codec.WHATWGPath), want)
			}
		}
	}
}

func TestWPTQueriesAndFragments(t *testing.T) {
	type row struct{ Input, Href, Search, Hash string }
	rows := readCases[row](t, wptFile(t, "urltestdata.json"))
	queries, fragments := newScore(t, "queries", 61), newScore(t, "fragments", 64)
	for _, c := range rows {
		url := dropTabsAndNewlines(strings.TrimFunc(c.Input, func(r rune) bool { return r <= ' ' }))
		url, fragment, found := strings.Cut(url, "#")
		if found && c.Hash != "" {
			fragments.check(c.Input, "#"+codec.WHATWGFragment.Encode(fragment), c.Hash)
		}
		if _, query, found := strings.Cut(url, "?"); found && c.Search != "" {
			queries.check(c.Input, "?"+querySetFor(c.Href).Encode(query), c.Search)
		}
	}
}
