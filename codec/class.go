package codec

import "strings"

// The character classes of RFC 3986 section 2, without letters and digits.
const (
	marks     = "-._~"
	genDelims = ":/?#[]@"
	subDelims = "!$&'()*+,;="
)

const upperHex = "0123456789ABCDEF"

// IsUnreserved reports whether b is a letter, a digit or one of "-._~".
// Escaping such a byte never changes what a URL means.
func IsUnreserved(b byte) bool { return RFC3986.Keeps(b) }

// IsGenDelim reports whether b is one of ":/?#[]@", which separate a URL's parts.
func IsGenDelim(b byte) bool { return strings.IndexByte(genDelims, b) >= 0 }

// IsSubDelim reports whether b is one of "!$&'()*+,;=", which may separate data within a part.
func IsSubDelim(b byte) bool { return strings.IndexByte(subDelims, b) >= 0 }

// IsReserved reports whether b is a delimiter of either kind.
func IsReserved(b byte) bool { return IsGenDelim(b) || IsSubDelim(b) }

func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func toLower(b byte) byte {
	if isLetter(b) {
		return b | 0x20
	}
	return b
}

// notHex is too large for a byte, so one comparison checks both digits of an escape.
const notHex = 0x100

var hexValues = func() (values [256]uint16) {
	for b := range values {
		values[b] = notHex
	}
	for value, digit := range []byte(upperHex) {
		values[digit], values[toLower(digit)] = uint16(value), uint16(value)
	}
	return values
}()

// unhex returns the byte that two hex digits spell, or at least notHex.
func unhex(high, low byte) uint16 { return hexValues[high]<<4 | hexValues[low] }

// EscapeAt returns the byte that the escape at s[i:] stands for.
// It reports false unless there is a '%' at i, followed by two hex digits.
func EscapeAt(s string, i int) (b byte, ok bool) {
	if i < 0 || i >= len(s)-2 || s[i] != '%' {
		return 0, false
	}
	if value := unhex(s[i+1], s[i+2]); value < notHex {
		return byte(value), true
	}
	return 0, false
}
