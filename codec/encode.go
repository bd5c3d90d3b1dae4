package codec

import (
	"encoding/binary"
	"slices"
	"strings"
)

// Sizes of input that the string forms convert in a buffer on the stack.
// There are two because clearing the large buffer would dominate a short call.
const (
	shortInput = 64
	chunkInput = 512
)

// tinyInput is the length below which a plain loop beats a call to a faster one.
const tinyInput = 16

// Encode returns s with every byte outside the set escaped, in upper-case hex.
// It returns s itself, without allocating, if nothing needs escaping.
func (set *Set) Encode(s string) string {
	t := set.table()
	var clean int
	if len(s) < tinyInput {
		clean = t.keptFrom(s, 0)
	} else {
		clean = t.keptPrefix(s)
	}
	if clean == len(s) {
		return s
	}
	return t.encodeString(s, clean)
}

// encodeString is apart from Encode so that clean input does not pay for its stack frame.
func (t *table) encodeString(s string, clean int) string {
	if len(s) <= shortInput {
		var buf [3 * shortInput]byte
		return string(buf[:t.encode(buf[:], s)])
	}
	return t.encodeLong(s[:clean], s[clean:])
}

// Append appends the encoding of s to dst. It allocates only if the result does not fit.
func (set *Set) Append(dst []byte, s string) []byte {
	t := set.table()
	clean := t.keptPrefix(s)
	if clean == len(s) {
		return append(dst, s...)
	}
	if cap(dst)-len(dst) < 3*len(s) {
		dst = slices.Grow(dst, clean+t.encodedLen(s[clean:]))
	}
	if clean >= shortInput {
		dst, s = append(dst, s[:clean]...), s[clean:]
	}
	return dst[:len(dst)+t.encode(dst[len(dst):cap(dst)], s)]
}

func (t *table) encodeLong(clean, s string) string {
	var out strings.Builder
	out.Grow(len(clean) + t.encodedLen(s))
	out.WriteString(clean)
	var buf [3 * chunkInput]byte
	for s != "" {
		n := min(len(s), chunkInput)
		out.Write(buf[:t.encode(buf[:], s[:n])])
		s = s[n:]
	}
	return out.String()
}

// keptPrefix returns how many leading bytes of s the table leaves unchanged.
func (t *table) keptPrefix(s string) int {
	c, rest := &t.changed, s
	for len(rest) >= 8 && c[rest[0]]|c[rest[1]]|c[rest[2]]|c[rest[3]]|c[rest[4]]|c[rest[5]]|c[rest[6]]|c[rest[7]] == 0 {
		rest = rest[8:]
	}
	return t.keptFrom(s, len(s)-len(rest))
}

func (t *table) keptFrom(s string, i int) int {
	for uint(i) < uint(len(s)) && t.changed[s[i]] == 0 {
		i++
	}
	return i
}

func (t *table) encodedLen(s string) int {
	n := 0
	for ; len(s) >= 4; s = s[4:] {
		n += int(t.output[s[0]]>>24 + t.output[s[1]]>>24 + t.output[s[2]]>>24 + t.output[s[3]]>>24)
	}
	for i := range len(s) {
		n += int(t.output[s[i]] >> 24)
	}
	return n
}

// encode writes the encoding of s to out, which must have room, and returns its length.
func (t *table) encode(out []byte, s string) int {
	n := 0
	// A four-byte store per input byte needs no branch. The bytes it writes in excess are
	// overwritten by the next three, so nothing past the result is touched.
	for ; len(s) >= 4+3; s = s[4:] {
		a, b, c, d := t.output[s[0]], t.output[s[1]], t.output[s[2]], t.output[s[3]]
		n = store(out, n, a)
		n = store(out, n, b)
		n = store(out, n, c)
		n = store(out, n, d)
	}
	for i := range len(s) {
		// For a single byte all three stores hit one place, and the last one wins.
		entry := t.output[s[i]]
		size := int(entry >> 24)
		out[n+size-1] = byte(entry >> 16)
		out[n+size/2] = byte(entry >> 8)
		out[n] = byte(entry)
		n += size
	}
	return n
}

func store(out []byte, n int, entry uint32) int {
	binary.LittleEndian.PutUint32(out[n:n+4:n+4], entry)
	return n + int(entry>>24)
}

// appendEntry, unlike Append, may write past the length it returns.
func appendEntry(out []byte, entry uint32) []byte {
	return binary.LittleEndian.AppendUint32(out, entry)[:len(out)+int(entry>>24)]
}
