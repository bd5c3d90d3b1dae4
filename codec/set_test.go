package codec_test

import (
	"strings"
	"testing"

	"github.com/urllint/urllint/codec"
)

// The WHATWG standard defines its sets by what each escapes beyond the one before.
func TestSetsEscape(t *testing.T) {
	const (
		query     = " \"#<>"
		path      = query + "?^`{}"
		userinfo  = path + "/:;=@[\\]|"
		component = userinfo + "$%&+,"
		illegal   = " \"%<>\\^`{|}"
	)
	for set, escaped := range map[*codec.Set]string{
		codec.WHATWGControl:      "",
		codec.WHATWGFragment:     " \"<>`",
		codec.WHATWGQuery:        query,
		codec.WHATWGSpecialQuery: query + "'",
		codec.WHATWGPath:         path,
		codec.WHATWGUserinfo:     userinfo,
		codec.Component:          component,
		codec.FormValue:          component + "!'()~",
		codec.URI:                illegal + "[]",
		codec.RFC3986:            illegal + ":/?#[]@!$&'()*+,;=",
		codec.RFC3986Segment:     illegal + "/?#[]",
		codec.RFC3986Path:        illegal + "?#[]",
		codec.RFC3986QueryValue:  illegal + "#[]&=+;",
		codec.RFC3986Fragment:    illegal + "#[]",
		codec.RFC3986Userinfo:    illegal + ":/?#[]@",
	} {
		for i := range 256 {
			b := byte(i)
			if want := ' ' <= b && b <= '~' && strings.IndexByte(escaped, b) < 0; set.Keeps(b) != want {
				t.Errorf("%s.Keeps(%q) = %t", set, b, !want)
			}
		}
	}
}

func TestEveryByteAgreesWithNetURL(t *testing.T) {
	for b := range 256 {
		agreesWithNetURL(t, string([]byte{byte(b)}))
		agreesWithNetURL(t, string([]byte{'%', byte(b), '0'}))
		agreesWithNetURL(t, string([]byte{'%', '0', byte(b)}))
	}
}

func TestEveryLengthAgreesWithNetURL(t *testing.T) {
	for n := range 1100 {
		agreesWithNetURL(t, strings.Repeat("a", n)+"%E6%97%A5+%41")
		agreesWithNetURL(t, "%41"+strings.Repeat("a", n)+"%4")
	}
}

func TestLookup(t *testing.T) {
	for _, set := range codec.Sets() {
		if got, _ := codec.Lookup(strings.ToUpper(set.String())); got != set {
			t.Errorf("Lookup(%q) = %v", set, got)
		}
	}
	if _, ok := codec.Lookup(""); ok {
		t.Error("found a set with no name")
	}
}

func TestClasses(t *testing.T) {
	for want, inClass := range map[string]func(byte) bool{
		"-.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz~": codec.IsUnreserved,
		"#/:?@[]":            codec.IsGenDelim,
		"!$&'()*+,;=":        codec.IsSubDelim,
		"!#$&'()*+,/:;=?@[]": codec.IsReserved,
	} {
		var got []byte
		for b := range 256 {
			if inClass(byte(b)) {
				got = append(got, byte(b))
			}
		}
		if string(got) != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAllocations(t *testing.T) {
	for _, repeats := range []int{1, 300} {
		clean, mixed := strings.Repeat("plain-text", repeats), strings.Repeat("a b&日本", repeats)
		encoded := codec.GoQuery.Encode(mixed)
		url, buf := "https://example.com/"+clean+"?q="+encoded, make([]byte, 0, len(encoded))
		for _, c := range []struct {
			name string
			want float64
			call func()
		}{
			{"Encode, clean", 0, func() { codec.GoQuery.Encode(clean) }},
			{"Encode, mixed", 1, func() { codec.GoQuery.Encode(mixed) }},
			{"Append", 0, func() { codec.GoQuery.Append(buf, mixed) }},
			{"Decode, clean", 0, func() { _, _ = codec.Decode(clean, codec.Form) }},
			{"Decode, mixed", 1, func() { _, _ = codec.Decode(encoded, codec.Form) }},
			{"AppendDecode", 0, func() { _, _ = codec.AppendDecode(buf, encoded, codec.Form) }},
			{"Normalize, normal", 0, func() { _, _ = codec.Normalize(url, codec.Scheme) }},
		} {
			if got := testing.AllocsPerRun(10, c.call); got > c.want {
				t.Errorf("%s, %d repeats: %v allocations, want %v", c.name, repeats, got, c.want)
			}
		}
	}
}
