package codec

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Level says how far [Normalize] goes. Each level includes those before it.
type Level uint8

const (
	// Escapes writes hex in upper case and decodes unreserved bytes. It suits any part of a URL.
	Escapes Level = iota
	// Syntax is RFC 3986 section 6.2.2: it writes scheme and host in lower case and removes
	// "." and ".." from a path that starts with '/'. It also turns a non-ASCII host into
	// Punycode, and escapes the bytes that no URL may hold, such as a space or "é".
	Syntax
	// Scheme adds section 6.2.3: it drops an empty or default port, writes the empty path of
	// http, https, ws, wss and ftp as "/", shortens IPv6 addresses, and writes mailto domains
	// in lower case.
	Scheme
)

var (
	// urlBytes keeps every byte that may stand somewhere in a URL.
	urlBytes    = &Set{kept: marks + genDelims + subDelims}
	schemeBytes = &Set{kept: "+-."}
)

// Normalize returns the normal form of a URL or relative reference, and s itself if it is
// normal already. It never decodes a reserved byte, keeps an empty '?' or '#' and the order
// of a query, and leaves its own output unchanged.
//
// A broken escape is an error, of type [Flaw]. Above [Escapes], a malformed scheme, host
// or port is an error too.
func Normalize(s string, level Level) (string, error) {
	if level == Escapes {
		return normalizeEscapes(s, false)
	}
	given := split(s)
	r := given
	if err := r.normalize(level); err != nil {
		// A part's error counts bytes from the start of that part.
		if _, flaw := normalizeEscapes(s, false); flaw != nil {
			return "", flaw
		}
		return "", err
	}
	if r == given {
		return s, nil
	}
	return r.String(), nil
}

func (r *reference) normalize(level Level) (err error) {
	if r.scheme != "" && !isScheme(r.scheme[:len(r.scheme)-1]) {
		return fmt.Errorf("invalid scheme %.64q", r.scheme)
	}
	r.scheme = strings.ToLower(r.scheme)
	if strings.IndexByte(r.userinfo, '\\') >= 0 {
		return errors.New("backslash before '@': parsers disagree on which host is meant")
	}
	if r.host, err = normalizeHost(r.host, level); err != nil {
		return err
	}
	if r.port != "" && strings.TrimLeft(r.port[1:], "0123456789") != "" {
		return fmt.Errorf("invalid port %.64q", r.port[1:])
	}
	for _, part := range [...]*string{&r.userinfo, &r.path, &r.query, &r.fragment} {
		if *part, err = normalizeEscapes(*part, true); err != nil {
			return err
		}
	}
	r.path = removeDotSegments(r.path)
	if r.slashes == "" && strings.HasPrefix(r.path, "//") {
		r.path = "/." + r.path // or the first segment would be read as a host
	}
	if level >= Scheme {
		r.applySchemeRules()
	}
	return nil
}

func isScheme(s string) bool {
	return s != "" && isLetter(s[0]) && schemeBytes.table().keptPrefix(s) == len(s)
}

// normalizeEscapes rewrites each escape in its normal form. With escapeIllegal it also
// escapes the bytes that no URL may hold.
func normalizeEscapes(s string, escapeIllegal bool) (string, error) {
	legal, unreserved := urlBytes.table(), RFC3986.table()
	i := legal.keptPrefix(s)
	for i < len(s) {
		if b, ok := EscapeAt(s, i); ok && unreserved.output[b] == escapeEntry(s[i+1], s[i+2]) {
			i += 3
		} else if s[i] != '%' && (legal.changed[s[i]] == 0 || !escapeIllegal) {
			i++
		} else {
			return rewriteEscapes(s, i, escapeIllegal)
		}
	}
	return s, nil
}

// rewriteEscapes finishes normalizeEscapes from i, the first byte that is not normal.
func rewriteEscapes(s string, i int, escapeIllegal bool) (string, error) {
	legal, unreserved := urlBytes.table(), RFC3986.table()
	out := append(slices.Grow(make([]byte, 0, 2*shortInput), len(s)+4), s[:i]...)
	for ; i < len(s); i++ {
		switch b, ok := EscapeAt(s, i); {
		case ok:
			out = appendEntry(out, unreserved.output[b])
			i += 2
		case s[i] == '%':
			return "", brokenEscape(s, i)
		case escapeIllegal:
			out = appendEntry(out, legal.output[s[i]])
		default:
			out = append(out, s[i])
		}
	}
	return string(out), nil
}

// removeDotSegments follows RFC 3986 section 5.2.4. It leaves a path with no leading '/'
// alone: in "../a" the dots depend on a base, and in "data:,a/../b" they are data.
func removeDotSegments(path string) string {
	if !strings.HasPrefix(path, "/") || !strings.Contains(path, "/.") {
		return path
	}
	out := slices.Grow(make([]byte, 0, 2*shortInput), len(path))
	endsInDots := false
	for segment := range strings.SplitSeq(path[1:], "/") {
		endsInDots = segment == "." || segment == ".."
		if !endsInDots {
			out = append(append(out, '/'), segment...)
		} else if segment == ".." {
			out = out[:max(0, bytes.LastIndexByte(out, '/'))]
		}
	}
	if endsInDots {
		out = append(out, '/')
	}
	return string(out)
}
