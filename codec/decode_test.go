package codec_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/urllint/urllint/codec"
)

func TestFlawedText(t *testing.T) {
	for _, c := range []struct{ input, err, lenient, replaced string }{
		{"a%20%", `broken escape "%" at byte 4`, "a %", "a %"},
		{"%4%41", `broken escape "%4" at byte 0`, "%4A", "%4A"},
		{"é%e9%zz", `invalid UTF-8 "%e9" at byte 2`, "é%e9%zz", "é\uFFFD%zz"},
		{"%F0%9F%98+", `invalid UTF-8 "%F0%9F%98" at byte 0`, "%F0%9F%98 ", "\uFFFD "},
		{"%E2%82%C3%A9", `invalid UTF-8 "%E2%82" at byte 0`, "%E2%82é", "\uFFFDé"},
		{"%ED%A0%80", `invalid UTF-8 "%ED" at byte 0`, "%ED%A0%80", "\uFFFD\uFFFD\uFFFD"}, // a surrogate
		{"%C0%AF", `invalid UTF-8 "%C0" at byte 0`, "%C0%AF", "\uFFFD\uFFFD"},             // an overlong '/'
		{"%F4%90%80%80", `invalid UTF-8 "%F4" at byte 0`, "%F4%90%80%80", "\uFFFD\uFFFD\uFFFD\uFFFD"},
		{"%EF%BF%BD\xE9", `invalid UTF-8 "\xe9" at byte 9`, "\uFFFD\xE9", "\uFFFD\uFFFD"},
	} {
		if _, err := codec.Decode(c.input, codec.Form); err == nil || err.Error() != c.err {
			t.Errorf("Decode(%q): got %v, want %s", c.input, err, c.err)
		}
		if got := codec.DecodeLenient(c.input, codec.Form); got != c.lenient {
			t.Errorf("DecodeLenient(%q) = %q, want %q", c.input, got, c.lenient)
		}
		if got := codec.DecodeReplacing(c.input, codec.Form); got != c.replaced {
			t.Errorf("DecodeReplacing(%q) = %q, want %q", c.input, got, c.replaced)
		}
	}
}

func TestOffsetInLongText(t *testing.T) {
	_, err := codec.DecodeBytes(strings.Repeat("%41", 1000)+"%g", codec.Percent)
	if want := (codec.Flaw{Kind: codec.BrokenEscape, Offset: 3000, Text: "%"}); !errors.Is(err, want) {
		t.Errorf("got %v, want %v", err, want)
	}
}

func TestLayersAndPasses(t *testing.T) {
	for _, c := range []struct {
		input, text    string
		passes, layers int
	}{
		{"100%", "100%", 0, 0},
		{"a+b", "a b", 1, 0},
		{"100%25", "100%", 1, 1},
		{"C%2B%2B", "C++", 1, 1},
		{"a%2Bb%2526", "a b&", 2, 2},
		{"%E9", "%E9", 0, 1},
		{"%25E9", "%E9", 1, 2},
		{"%25252525252520", "%20", 6, 6},
	} {
		text, passes := codec.DecodeRepeated(c.input, codec.Form)
		if layers := codec.Layers(c.input); text != c.text || passes != c.passes || layers != c.layers {
			t.Errorf("got %q, %d passes, %d layers; want %+v", text, passes, layers, c)
		}
	}
}

func TestEscapeAt(t *testing.T) {
	const s = "%2fa%zz%4"
	for i := -2; i < len(s)+2; i++ {
		if b, ok := codec.EscapeAt(s, i); ok != (i == 0) || ok && b != '/' {
			t.Errorf("at %d: got %q, %t", i, b, ok)
		}
	}
}
