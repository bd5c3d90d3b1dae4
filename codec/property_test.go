package codec_test

import (
	"bytes"
	"errors"
	"net/url"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/urllint/urllint/codec"
)

// Each property below holds for any bytes. It runs on generated text, and as a fuzz target.

var pieces = []string{
	"http:", "HTTPS:", "mailto:", "x:", "//", "/", "/", ".", "..", "/.", "?", "#", "@", ":", ":80", ":00443", "&", "=", "+", ",",
	"[", "]", "[::A]", "[fe80::1%25En0]", "a", "B", "7", "~", " ", "\\", "\"", "é", "Ü", "日", "。", "／", "\u00AD", "xn--",
	"%", "%2", "%25", "%2e", "%2F", "%2f", "%3A", "%40", "%41", "%34", "%20", "%2B", "%C3", "%a9", "%c3%a9", "%E2%82", "%F0%9F%98%80",
	"%ED%A0%80", "%EF%BF%BD", "\xC3", "\xA9", "\x00",
}

var text = rapid.Custom(func(t *rapid.T) string {
	start := rapid.SampledFrom([]string{"", "/", "http://", "HTTP://h/", "x:/", "mailto:"}).Draw(t, "start")
	body := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 12).Draw(t, "pieces"), "")
	noise := string(rapid.SliceOfN(rapid.Byte(), 0, 1).Draw(t, "noise"))
	// Repeats carry the text over the sizes at which the implementation changes buffers.
	return start + strings.Repeat(body+noise, rapid.SampledFrom([]int{1, 1, 1, 5, 67}).Draw(t, "repeats"))
})

// forAll uses fixed seeds, so every run sees the same text.
func forAll(t *testing.T, property func(*testing.T, string)) {
	for seed := 0; seed < 2000 && !t.Failed(); seed++ {
		property(t, text.Example(seed))
	}
}

func fuzz(f *testing.F, property func(*testing.T, string)) {
	for seed := range 40 {
		f.Add(text.Example(seed))
	}
	f.Fuzz(property)
}

func TestRoundTrip(t *testing.T)       { forAll(t, roundTrips) }
func FuzzRoundTrip(f *testing.F)       { fuzz(f, roundTrips) }
func TestNetURLAgreement(t *testing.T) { forAll(t, agreesWithNetURL) }
func FuzzNetURLAgreement(f *testing.F) { fuzz(f, agreesWithNetURL) }
func TestPolicies(t *testing.T)        { forAll(t, policiesAgree) }
func FuzzPolicies(f *testing.F)        { fuzz(f, policiesAgree) }
func TestNormalForms(t *testing.T)     { forAll(t, normalFormIsStable) }
func FuzzNormalForms(f *testing.F)     { fuzz(f, normalFormIsStable) }

func roundTrips(t *testing.T, s string) {
	for _, set := range codec.Sets() {
		encoded := set.Encode(s)
		if set.Keeps('%') {
			if again := set.Encode(encoded); again != encoded {
				t.Errorf("%s: %q gives %q, then %q", set, s, encoded, again)
			}
		} else if back, err := codec.DecodeBytes(encoded, set.Mode()); err != nil || back != s {
			t.Errorf("%s: %q gives %q, which decodes to %q, %v", set, s, encoded, back, err)
		}
		checkAppend(t, encoded, func(dst []byte) []byte { return set.Append(dst, s) })
	}
	if pairs := []codec.Pair{{Name: s, Value: s}, {}, {Name: s}}; utf8.ValidString(s) {
		if got := codec.ParseForm(codec.EncodeForm(pairs)); !slices.Equal(got, pairs) {
			t.Errorf("form %q came back as %q", pairs, got)
		}
	}
}

// checkAppend wants the same result at any capacity, and no write past its end.
func checkAppend(t *testing.T, want string, appendTo func([]byte) []byte) {
	for _, room := range []int{0, len(want), 3*len(want) + 8} {
		buf := bytes.Repeat([]byte{0xFF}, 1+room)
		got := appendTo(buf[:1:len(buf)])
		if string(got) != "\xFF"+want {
			t.Errorf("with room for %d bytes, appended %q, want %q", room, got[1:], want)
		}
		if spare := buf[min(len(got), len(buf)):]; bytes.Count(spare, []byte{0xFF}) != len(spare) {
			t.Errorf("appending %q wrote past its end", want)
		}
	}
}

func agreesWithNetURL(t *testing.T, s string) {
	for set, want := range map[*codec.Set]string{
		codec.GoQuery:    url.QueryEscape(s),
		codec.GoSegment:  url.PathEscape(s),
		codec.GoPath:     (&url.URL{Path: "/" + s}).EscapedPath()[1:],
		codec.GoFragment: (&url.URL{Fragment: s}).EscapedFragment(),
		codec.GoUserinfo: url.User(s).String(),
	} {
		if got := set.Encode(s); got != want {
			t.Errorf("%s: %q gives %q, want %q", set, s, got, want)
		}
	}
	for mode, unescape := range map[codec.Mode]func(string) (string, error){codec.Percent: url.PathUnescape, codec.Form: url.QueryUnescape} {
		want, wantErr := unescape(s)
		if got, err := codec.DecodeBytes(s, mode); got != want || (err == nil) != (wantErr == nil) {
			t.Errorf("mode %d: %q gives %q, %v; want %q, %v", mode, s, got, err, want, wantErr)
		}
		if got, err := codec.AppendDecode([]byte("x"), s, mode); string(got) != "x"+want || (err == nil) != (wantErr == nil) {
			t.Errorf("mode %d: appending %q gives %q, %v", mode, s, got, err)
		}
		if wantErr == nil {
			checkAppend(t, want, func(dst []byte) []byte {
				dst, _ = codec.AppendDecode(dst, s, mode)
				return dst
			})
		}
	}
}

func policiesAgree(t *testing.T, s string) {
	flaws, end := slices.Collect(codec.Flaws(s)), 0
	for _, flaw := range flaws {
		if flaw.Offset < end || flaw.Text == "" || !strings.HasPrefix(s[flaw.Offset:], flaw.Text) {
			t.Fatalf("%q: misplaced %v", s, flaw)
		}
		end = flaw.Offset + len(flaw.Text)
	}
	for _, mode := range []codec.Mode{codec.Percent, codec.Form} {
		strict, err := codec.Decode(s, mode)
		lenient, replaced := codec.DecodeLenient(s, mode), codec.DecodeReplacing(s, mode)
		if len(flaws) == 0 && (err != nil || lenient != strict || replaced != strict) {
			t.Errorf("%q has no flaw, yet gives %q, %q, %q, %v", s, strict, lenient, replaced, err)
		}
		if len(flaws) > 0 && !errors.Is(err, flaws[0]) {
			t.Errorf("%q: got error %v, want %v", s, err, flaws[0])
		}
		if !utf8.ValidString(replaced) || utf8.ValidString(s) && !utf8.ValidString(lenient) {
			t.Errorf("%q gives invalid UTF-8: %q, %q", s, lenient, replaced)
		}
		if _, passes := codec.DecodeRepeated(s, mode); passes > codec.MaxPasses || (passes == 0) != (lenient == s) {
			t.Errorf("%q took %d passes", s, passes)
		}
	}
	if layers := codec.Layers(s); layers > 0 && codec.Layers(codec.RFC3986.Encode(s)) != min(layers+1, codec.MaxPasses) {
		t.Errorf("encoding %q did not add one layer to its %d", s, layers)
	}
}

func normalFormIsStable(t *testing.T, s string) {
	_, _ = codec.HostToASCII(s) // must not panic
	for _, level := range []codec.Level{codec.Escapes, codec.Syntax, codec.Scheme} {
		normal, err := codec.Normalize(s, level)
		if err != nil {
			continue
		}
		for lower := range level + 1 {
			if again, err := codec.Normalize(normal, lower); err != nil || again != normal {
				t.Errorf("%q gives %q at level %d, then %q, %v at level %d", s, normal, level, again, err, lower)
			}
		}
		if _, err := codec.Normalize(s, codec.Scheme); err == nil && !codec.Equivalent(s, normal) {
			t.Errorf("%q is not equivalent to its form %q at level %d", s, normal, level)
		}
	}
	// Where no other rule applies, normalising keeps the data and every delimiter.
	normal, err := codec.Normalize("?"+s, codec.Scheme)
	data, wantErr := url.PathUnescape("?" + s)
	if (err == nil) != (wantErr == nil) {
		t.Fatalf("%q: got error %v, want %v", s, err, wantErr)
	}
	if got, _ := url.PathUnescape(normal); err == nil && (got != data || delimiters(normal) != delimiters("?"+s)) {
		t.Errorf("%q changed its meaning: %q", s, normal)
	}
}

func delimiters(s string) string {
	return string(slices.DeleteFunc([]byte(s), func(b byte) bool { return !codec.IsReserved(b) }))
}
