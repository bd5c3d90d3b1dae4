package codec

import (
	"fmt"
	"iter"
	"unicode/utf8"
)

// A FlawKind says why a piece of text cannot be decoded.
type FlawKind uint8

const (
	// BrokenEscape is a '%' that two hex digits do not follow.
	BrokenEscape FlawKind = iota
	// NotUTF8 is a sequence of bytes, escaped or raw, that is no UTF-8 character.
	NotUTF8
)

// String describes the kind in a few words.
func (kind FlawKind) String() string {
	if kind == BrokenEscape {
		return "broken escape"
	}
	return "invalid UTF-8"
}

// A Flaw is a piece of text that cannot be decoded. It is the error of every decoder.
type Flaw struct {
	Kind   FlawKind
	Offset int    // in bytes, from the start of the input
	Text   string // the piece as written: "%", "%4" or "%E9"
}

// Error names the flaw and its offset.
func (f Flaw) Error() string {
	return fmt.Sprintf("%s %q at byte %d", f.Kind, f.Text, f.Offset)
}

func (f Flaw) end() int { return f.Offset + len(f.Text) }

// Flaws yields, in order, the pieces of s that [DecodeLenient] leaves as written.
func Flaws(s string) iter.Seq[Flaw] {
	return func(yield func(Flaw) bool) {
		flaw, found := nextFlaw(s, 0)
		for found && yield(flaw) {
			flaw, found = nextFlaw(s, flaw.end())
		}
	}
}

func nextFlaw(s string, i int) (Flaw, bool) {
	for i < len(s) {
		b, next := byteAt(s, i)
		if b == '%' && next == i+1 {
			return brokenEscape(s, i), true
		}
		if b >= utf8.RuneSelf {
			var valid bool
			if next, valid = characterEnd(s, i); !valid {
				return Flaw{NotUTF8, i, s[i:next]}, true
			}
		}
		i = next
	}
	return Flaw{}, false
}

func brokenEscape(s string, i int) Flaw {
	end := i + 1
	if end < len(s) && hexValues[s[end]] < notHex {
		end++
	}
	return Flaw{BrokenEscape, i, s[i:end]}
}

// byteAt reads one byte, escaped or raw, and returns where the next one starts.
func byteAt(s string, i int) (b byte, next int) {
	if b, ok := EscapeAt(s, i); ok {
		return b, i + 3
	}
	return s[i], i + 1
}

// characterEnd returns the end of the UTF-8 character at s[i:]. If there is none, it returns
// the end of the longest prefix that could have begun one, which WHATWG counts as one error.
func characterEnd(s string, i int) (end int, valid bool) {
	char := make([]byte, 0, utf8.UTFMax)
	for end = i; end < len(s); {
		b, next := byteAt(s, end)
		char = append(char, b)
		if utf8.FullRune(char) {
			if valid = utf8.Valid(char); valid || len(char) == 1 {
				end = next
			}
			break
		}
		end = next
	}
	return end, valid
}
