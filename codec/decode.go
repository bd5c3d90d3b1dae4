package codec

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A Mode says what '+' means to a decoder.
type Mode uint8

const (
	// Percent reads '+' as a plus, as in a path, userinfo or fragment.
	Percent Mode = iota
	// Form reads '+' as a space, as in a query or a form body.
	Form
)

// Decode decodes s strictly. If s has a broken escape or does not decode to UTF-8,
// the error is a [Flaw] that locates the first such place.
func Decode(s string, mode Mode) (string, error) {
	if len(s) < tinyInput && RFC3986.table().keptFrom(s, 0) == len(s) {
		return s, nil
	}
	text, err := DecodeBytes(s, mode)
	if err == nil && utf8.ValidString(text) {
		return text, nil
	}
	flaw, _ := nextFlaw(s, 0)
	return "", flaw
}

// DecodeBytes decodes s as net/url does: a broken escape is an error, of type [Flaw],
// and the result may hold any bytes. It returns s itself if there is nothing to decode.
func DecodeBytes(s string, mode Mode) (string, error) {
	if isPlain(s, mode) {
		return s, nil
	}
	if len(s) > shortInput {
		return decodeLong(s, mode)
	}
	var buf [shortInput]byte
	written, read := decode(buf[:], s, mode)
	if read < len(s) {
		return "", brokenEscape(s, read)
	}
	return string(buf[:written]), nil
}

// AppendDecode appends to dst what [DecodeBytes] returns. On error it returns dst at its
// old length. It does not allocate if dst has room for len(s) more bytes.
func AppendDecode(dst []byte, s string, mode Mode) ([]byte, error) {
	if isPlain(s, mode) {
		return append(dst, s...), nil
	}
	out, read := appendUntilBroken(dst, s, mode)
	if read < len(s) {
		return dst, brokenEscape(s, read)
	}
	return out, nil
}

func isPlain(s string, mode Mode) bool {
	return strings.IndexByte(s, '%') < 0 && (mode != Form || strings.IndexByte(s, '+') < 0)
}

func appendUntilBroken(dst []byte, s string, mode Mode) (out []byte, read int) {
	dst = slices.Grow(dst, len(s))
	written, read := decode(dst[len(dst):cap(dst)], s, mode)
	return dst[:len(dst)+written], read
}

func decodeLong(s string, mode Mode) (string, error) {
	var out strings.Builder
	out.Grow(max(0, len(s)-2*strings.Count(s, "%")))
	var buf [chunkInput]byte
	for i := 0; i < len(s); {
		// An escape cut by the end of a chunk looks broken, and starts the next chunk.
		written, read := decode(buf[:], s[i:min(len(s), i+chunkInput)], mode)
		if read == 0 {
			return "", brokenEscape(s, i)
		}
		out.Write(buf[:written])
		i += read
	}
	return out.String(), nil
}

// decode writes s to out, which must be as long, and stops at the first broken escape.
func decode(out []byte, s string, mode Mode) (written, read int) {
	plus := byte('+')
	if mode == Form {
		plus = ' '
	}
	for read < len(s) {
		b := s[read]
		if b != '%' {
			if b == '+' {
				b = plus
			}
			out[written] = b
			written++
			read++
			continue
		}
		// Most characters outside Latin scripts are three escapes, which one check can cover.
		if e := s[read:]; len(e) >= 9 && e[3] == '%' && e[6] == '%' {
			if x, y, z := unhex(e[1], e[2]), unhex(e[4], e[5]), unhex(e[7], e[8]); x|y|z < notHex {
				out[written+2], out[written+1], out[written] = byte(z), byte(y), byte(x)
				written += 3
				read += 9
				continue
			}
		}
		b, ok := EscapeAt(s, read)
		if !ok {
			break
		}
		out[written] = b
		written++
		read += 3
	}
	return written, read
}
