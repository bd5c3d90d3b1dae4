package codec

import "strings"

// MaxPasses is the most layers that [DecodeRepeated] removes and [Layers] counts.
const MaxPasses = 6

// DecodeLenient decodes s, but leaves broken escapes and whatever is not UTF-8 as written.
// [Flaws] says where those are.
func DecodeLenient(s string, mode Mode) string {
	return decodeAround(s, mode, func(flaw Flaw) string { return flaw.Text })
}

// DecodeReplacing decodes s as browsers do: broken escapes stay as written,
// and each sequence that is not UTF-8 becomes U+FFFD.
func DecodeReplacing(s string, mode Mode) string {
	return decodeAround(s, mode, func(flaw Flaw) string {
		if flaw.Kind == NotUTF8 {
			return "\uFFFD"
		}
		return flaw.Text
	})
}

// decodeAround decodes the text between flaws, and writes a substitute for each flaw.
func decodeAround(s string, mode Mode, substitute func(Flaw) string) string {
	if text, err := Decode(s, mode); err == nil {
		return text
	}
	out, done := make([]byte, 0, len(s)), 0
	for flaw := range Flaws(s) {
		out, _ = appendUntilBroken(out, s[done:flaw.Offset], mode)
		out = append(out, substitute(flaw)...)
		done = flaw.end()
	}
	out, _ = appendUntilBroken(out, s[done:], mode)
	return string(out)
}

// DecodeRepeated applies [DecodeLenient] until no escape is left to decode, at most [MaxPasses]
// times, and returns how many passes changed the text. A '+' alone never causes a further
// pass, so "C%2B%2B" gives "C++" in either mode.
//
// It is for reading mangled text. A program that decodes its input twice has a bug.
func DecodeRepeated(s string, mode Mode) (text string, passes int) {
	for ; passes < MaxPasses; passes++ {
		next := DecodeLenient(s, mode)
		// Only decoding an escape makes text shorter.
		if next == s || passes > 0 && len(next) == len(s) {
			break
		}
		s = next
	}
	return s, passes
}

// HasEscapes reports whether s holds a well-formed escape, and so looks encoded already.
func HasEscapes(s string) bool {
	for {
		i := strings.IndexByte(s, '%')
		if i < 0 {
			return false
		}
		if _, ok := EscapeAt(s, i); ok {
			return true
		}
		s = s[i+1:]
	}
}

// Layers returns how many times s appears to have been encoded, up to [MaxPasses]:
// 0 for "100%", 1 for "a%20b" or "%E9", and 2 for "a%2520b".
func Layers(s string) int {
	layers := 0
	for ; layers < MaxPasses && HasEscapes(s); layers++ {
		out := make([]byte, 0, len(s))
		for i := 0; i < len(s); {
			var b byte
			b, i = byteAt(s, i)
			out = append(out, b)
		}
		s = string(out)
	}
	return layers
}
