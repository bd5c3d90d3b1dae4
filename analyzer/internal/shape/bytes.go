package shape

// Bytes is a set of byte values.
type Bytes [4]uint64

// Common sets.
var (
	AnyByte    = Bytes{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}
	Digits     = BytesOf("0123456789-")
	Unreserved = BytesOf("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~")
	// URLBytes can stand in a URL as they are.
	URLBytes = Unreserved.With("%:/?#[]@!$&'()*+,;=")
)

// BytesOf returns the set of the bytes in text.
func BytesOf(text string) Bytes { return Bytes{}.With(text) }

// Has reports whether c is in the set.
func (b Bytes) Has(c byte) bool { return b[c>>6]&(1<<(c&63)) != 0 }

// HasAny reports whether any byte of text is in the set.
func (b Bytes) HasAny(text string) bool {
	for i := range len(text) {
		if b.Has(text[i]) {
			return true
		}
	}
	return false
}

// With returns the set plus the bytes of text.
func (b Bytes) With(text string) Bytes {
	for i := range len(text) {
		b[text[i]>>6] |= 1 << (text[i] & 63)
	}
	return b
}

// Without returns the set less the bytes of text.
func (b Bytes) Without(text string) Bytes {
	for i := range len(text) {
		b[text[i]>>6] &^= 1 << (text[i] & 63)
	}
	return b
}

// Union returns the bytes that are in either set.
func (b Bytes) Union(other Bytes) Bytes {
	for i := range b {
		b[i] |= other[i]
	}
	return b
}

// Intersection returns the bytes that are in both sets.
func (b Bytes) Intersection(other Bytes) Bytes {
	for i := range b {
		b[i] &= other[i]
	}
	return b
}

// String returns the bytes of the set, in order.
func (b Bytes) String() string {
	var all []byte
	for c := range 256 {
		if b.Has(byte(c)) {
			all = append(all, byte(c))
		}
	}
	return string(all)
}
