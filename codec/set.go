package codec

import (
	"strings"
	"sync/atomic"
)

// A Set is one dialect of percent-encoding: it says which bytes stay as they are.
// Every set keeps letters and digits, and escapes control and non-ASCII bytes.
type Set struct {
	name        string
	kept        string // besides letters and digits
	plusIsSpace bool
	// Built on first use, so that importing the package costs nothing.
	built atomic.Pointer[table]
}

// The sets of RFC 3986.
var (
	// RFC3986 keeps unreserved bytes only. OAuth 1 and AWS signatures require it.
	RFC3986 = &Set{name: "rfc3986", kept: marks}
	// RFC3986Segment encodes one segment of a path.
	RFC3986Segment = &Set{name: "rfc3986-segment", kept: marks + subDelims + ":@"}
	// RFC3986Path encodes a path of many segments.
	RFC3986Path = &Set{name: "rfc3986-path", kept: marks + subDelims + ":@/"}
	// RFC3986QueryValue encodes a query key or value. Of the bytes a query may hold, it escapes "&=+;".
	RFC3986QueryValue = &Set{name: "rfc3986-query-value", kept: marks + "!$'()*,:@/?"}
	// RFC3986Fragment encodes a fragment.
	RFC3986Fragment = &Set{name: "rfc3986-fragment", kept: marks + subDelims + ":@/?"}
	// RFC3986Userinfo encodes a user name or a password, so it escapes the ':' between them.
	RFC3986Userinfo = &Set{name: "rfc3986-userinfo", kept: marks + subDelims}
)

// The sets that JavaScript and HTML forms apply to data.
var (
	// Component is encodeURIComponent and the WHATWG component set.
	Component = &Set{name: "encodeURIComponent", kept: marks + "!'()*"}
	// URI is encodeURI. It suits only a whole URL that has no escapes and no IPv6 host.
	URI = &Set{name: "encodeURI", kept: marks + subDelims + ":/?#@"}
	// FormValue is application/x-www-form-urlencoded, as URLSearchParams writes it. A space becomes '+'.
	FormValue = &Set{name: "form", kept: "*-._", plusIsSpace: true}
)

// The sets that the WHATWG URL parser applies to each part of a URL.
// They keep '%', so they tidy URL text and must not be used on data.
var (
	WHATWGControl      = &Set{name: "whatwg-c0-control", kept: whatwgKept + "/:;=?@[\\]^`{|}'# \"<>"}
	WHATWGFragment     = &Set{name: "whatwg-fragment", kept: whatwgKept + "/:;=?@[\\]^{|}'#"}
	WHATWGQuery        = &Set{name: "whatwg-query", kept: whatwgKept + "/:;=?@[\\]^`{|}'"}
	WHATWGSpecialQuery = &Set{name: "whatwg-special-query", kept: whatwgKept + "/:;=?@[\\]^`{|}"}
	WHATWGPath         = &Set{name: "whatwg-path", kept: whatwgKept + "/:;=@[\\]|'"}
	WHATWGUserinfo     = &Set{name: "whatwg-userinfo", kept: whatwgKept + "'"}
)

const whatwgKept = marks + "!$%&()*+,"

// The sets of net/url.
var (
	// GoQuery is url.QueryEscape. A space becomes '+'.
	GoQuery = &Set{name: "go-query", kept: marks, plusIsSpace: true}
	// GoSegment is url.PathEscape.
	GoSegment = &Set{name: "go-segment", kept: marks + "$&+:=@"}
	// GoPath is how a url.URL writes its Path.
	GoPath = &Set{name: "go-path", kept: marks + "$&+,/:;=@"}
	// GoFragment is how a url.URL writes its Fragment.
	GoFragment = &Set{name: "go-fragment", kept: marks + "!$&()*+,/:;=?@"}
	// GoUserinfo is how a url.Userinfo writes a user name or a password.
	GoUserinfo = &Set{name: "go-userinfo", kept: marks + "$&+,;="}
)

// Sets returns every named set.
func Sets() []*Set {
	return []*Set{
		RFC3986, RFC3986Segment, RFC3986Path, RFC3986QueryValue, RFC3986Fragment, RFC3986Userinfo,
		Component, URI, FormValue,
		WHATWGControl, WHATWGFragment, WHATWGQuery, WHATWGSpecialQuery, WHATWGPath, WHATWGUserinfo,
		GoQuery, GoSegment, GoPath, GoFragment, GoUserinfo,
	}
}

// Lookup returns the set with the given name, in any letter case.
func Lookup(name string) (*Set, bool) {
	for _, set := range Sets() {
		if strings.EqualFold(set.name, name) {
			return set, true
		}
	}
	return nil, false
}

// String returns the set's name, such as "rfc3986-segment".
func (set *Set) String() string { return set.name }

// Keeps reports whether encoding leaves b as it is. A space that becomes '+' is not kept.
func (set *Set) Keeps(b byte) bool { return set.table().changed[b] == 0 }

// Mode returns the mode in which the set's output is to be decoded.
func (set *Set) Mode() Mode {
	if set.plusIsSpace {
		return Form
	}
	return Percent
}

// A table holds what a set does to each byte.
type table struct {
	// output has up to three bytes, lowest first, and their count in the top byte.
	output  [256]uint32
	changed [256]uint8
}

func (set *Set) table() *table {
	if t := set.built.Load(); t != nil {
		return t
	}
	return set.build()
}

// build may run in two goroutines at once; both store the same table.
func (set *Set) build() *table {
	t := new(table)
	for i := range t.output {
		switch b := byte(i); {
		case isLetter(b) || isDigit(b) || strings.IndexByte(set.kept, b) >= 0:
			t.output[b] = 1<<24 | uint32(b)
		case b == ' ' && set.plusIsSpace:
			t.output[b], t.changed[b] = 1<<24|'+', 1
		default:
			t.output[b], t.changed[b] = escapeEntry(upperHex[b>>4], upperHex[b&15]), 1
		}
	}
	set.built.Store(t)
	return t
}

// escapeEntry is the entry of table.output that writes '%' and two digits.
func escapeEntry(high, low byte) uint32 { return 3<<24 | uint32(low)<<16 | uint32(high)<<8 | '%' }
