package shape

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	unknown = State{Parts: Start}
	known   = State{Parts: Start, Known: true, Evidence: Sure}
)

func stopsOf(s *Shape, from State) []Stop {
	var stops []Stop
	walker := Walker[int]{Visit: func(_ int, stop Stop) {
		if stop.Piece.Hole != nil {
			stops = append(stops, stop)
		}
	}}
	walker.Walk(0, s, Place{State: from}, nil)
	return stops
}

func partsOf(s *Shape, from State) []Part {
	var parts []Part
	for _, stop := range stopsOf(s, from) {
		parts = append(parts, stop.Part())
	}
	return parts
}

func TestParts(t *testing.T) {
	for text, want := range map[string][]Part{
		"§://§:§@§:§/§?§=§&§=§#§": {Start, Userinfo, Userinfo, Authority, Authority, Path, Key, Value, Key, Value, Fragment},
		"^^":                      {Start, Base},
		"^/a/^":                   {Start, Path},
		"//^/a":                   {Authority},
		"https://^/a@b":           {Authority},
		"https://h?k=^":           {Value},
		"https://h#^":             {Fragment},
		"/a?k=/b/^":               {Value},
		"/a?k=v=^":                {Value},
		"/a#b?^":                  {Fragment},
		"/a#/b?k=^":               {Value}, // a script reads it as a query
		"/a/§.^":                  {Path, Path},
		"/a/^^":                   {Path, Lost}, // the first may have brought a "?"
		"^&k=^":                   {Start, Value},
		"mailto:^?subject=^":      {Opaque, Value},
		"data:text/plain,^":       {Opaque},
		"data:image/png;base64,^": nil,
		"data: ^":                 {Prose},
		"a; filename*=UTF-8''^":   {Filename},
		"see https://h/^ and ^":   {Path, Prose},
		`<a href="/a?k=^">^`:      {Value, Prose},
		"name=^":                  {Prose},
	} {
		if got := partsOf(pattern(text), unknown); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestABodyIsAFormOnlyIfItStartsWithAKey(t *testing.T) {
	for text, want := range map[string][]Part{"a[b]=^&c=^": {Value, Value}, `{"a": "b=^"}`: nil, "<a b=^>": {Prose}} {
		if got := partsOf(pattern(text), State{Parts: Body}); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestEvidence(t *testing.T) {
	for text, want := range map[string]Evidence{
		"https://h/^":            Sure,
		"/a?k=^":                 Sure,
		"^/a?k=^":                Sure,
		`<img src="/a/^`:         Sure,
		"/a/^":                   Weak,
		"see https://h/?k=^":     Weak,
		"^/a/^":                  NoEvidence,
		"a=1&b=^":                NoEvidence,
		"WHERE a = ? AND b=^":    NoEvidence,
		"u:p@tcp(h)/db?tls=true": NoEvidence,
	} {
		if got := new(Walker[int]).Walk(0, pattern(text), Place{State: unknown}, nil).Evidence; got != want {
			t.Errorf("%s: got %d, want %d", text, got, want)
		}
	}
}

func TestSchemes(t *testing.T) {
	for text, want := range map[string]Scheme{
		"HTTPS://h": SchemeWeb, "wss://h": SchemeWeb, "/a": SchemeWeb, "file:///a": SchemeFile, "mongodb+srv://h": SchemeService,
		"otpauth://totp": SchemeNoPlus, "mailto:a": SchemeNoPlus, "s3://b": SchemeOther,
	} {
		if got := unknown.AfterText(text).Scheme; got != want {
			t.Errorf("%s: got %d, want %d", text, got, want)
		}
	}
}

func TestBranches(t *testing.T) {
	after := func(pieces ...*Shape) Part {
		parts := partsOf(Concat(Concat(pieces...), Any(nil)), unknown)
		return parts[len(parts)-1]
	}
	for name, test := range map[string]struct{ got, want Part }{
		"agree":            {after(Either(text("/a/"), text("/b/"))), Path},
		"disagree":         {after(Either(text("/a/"), text("/a?k="))), Lost},
		"agree again":      {after(Either(text("/a?"), text("/a?b=1&")), text("k=")), Value},
		"either separator": {after(Any(nil), Either(text("?"), text("&")), text("k=")), Value},
		"optional slash":   {after(Any(nil), Either(Empty, text("/"))), Path},
		"loop of segments": {after(text("https://h"), Repeat(pattern("/§")), text("/")), Path},
		"loop of pairs":    {after(text("/a?"), Repeat(pattern("k=§&"))), Key},
	} {
		if test.got != test.want {
			t.Errorf("%s: got %d, want %d", name, test.got, test.want)
		}
	}
}

// texts returns every string of up to n letters and delimiters.
func texts(n int) []string {
	all := []string{""}
	for i := 0; len(all[i]) < n; i++ {
		for _, c := range "a/?#&=:@" {
			all = append(all, all[i]+string(c))
		}
	}
	return all
}

// The machine departs from net/url on purpose where "&" comes before "?", and where a fragment holds pairs.
var readAsQuery = regexp.MustCompile(`^[^?#]*&|#.*=`)

func TestPartsAgreeWithNetURL(t *testing.T) {
	endings := texts(2)
	for _, before := range slices.DeleteFunc(texts(4), readAsQuery.MatchString) {
		for _, after := range endings {
			u, err := url.Parse("https://" + before + "HOLE" + after)
			if err != nil {
				continue
			}
			var keys, values string
			for pair := range strings.SplitSeq(u.RawQuery, "&") {
				//urllint:ignore manual-parse it looks for a marker, which is never escaped
				key, value, _ := strings.Cut(pair, "=")
				keys, values = keys+key, values+value
			}
			part := partsOf(Concat(text("https://"+before), Any(nil), text(after)), known)[0]
			found := map[Part]string{Userinfo: u.User.String(), Authority: u.Host, Path: u.Path, Key: keys, Value: values, Fragment: u.Fragment}
			if !strings.Contains(found[part], "HOLE") {
				t.Fatalf("https://%s^%s: part %d is %q", before, after, part, found[part])
			}
		}
	}
}

func TestJoinIsIdempotentAndCommutative(t *testing.T) {
	all := texts(3)
	for _, x := range all {
		for _, y := range all {
			if a, b := unknown.AfterText(x), unknown.AfterText(y); a.Join(a) != a || a.Join(b) != b.Join(a) {
				t.Fatalf("after %q and %q: %+v and %+v", x, y, a.Join(b), b.Join(a))
			}
		}
	}
}

func TestAStopKnowsItsSurroundings(t *testing.T) {
	argument := Label(FormPassed, Any(site(1)), site(2))
	stop := stopsOf(Concat(Append(text("/users/"), argument, site(3)), text("?a")), unknown)[0]
	if stop.Operand != site(3) || stop.Passed != site(2) || stop.State.Word != "users" || stop.State.Prev != '/' || stop.Ahead.Next != '?' {
		t.Errorf("got %+v", stop)
	}
}

// Each of these has more strings than could ever be listed.
func TestSharedShapesAreWalkedOnce(t *testing.T) {
	doubled, branched := pattern("/§"), text("/a")
	for range 100 {
		doubled, branched = Concat(doubled, doubled), Either(branched, Concat(branched, pattern("/§")))
	}
	for _, s := range []*Shape{doubled, branched} {
		if parts := partsOf(Concat(s, pattern("?k=^")), unknown); len(parts) > 1000 || parts[0] != Path || parts[len(parts)-1] != Value {
			t.Errorf("got %d stops, from %d to %d", len(parts), parts[0], parts[len(parts)-1])
		}
	}
}
