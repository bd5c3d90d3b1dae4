package codec

import (
	"bytes"
	"errors"
	"fmt"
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
// A broken escape is an error of type [Flaw]. Above [Escapes], so is a malformed scheme, host
// or port, with another type.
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
	var out strings.Builder
	done := 0 // s[:done] has been rewritten to out
	for i := legal.keptPrefix(s); i < len(s); {
		b, next := s[i], i+1
		if b == '%' {
			var ok bool
			if b, ok = EscapeAt(s, i); !ok {
				return "", brokenEscape(s, i)
			}
			if next = i + 3; unreserved.output[b] == 3<<24|uint32(s[i+2])<<16|uint32(s[i+1])<<8|'%' {
				i = next
				continue
			}
		} else if legal.changed[b] == 0 || !escapeIllegal {
			i = next
			continue
		}
		if done == 0 {
			out.Grow(len(s) + len(s)/8)
		}
		out.WriteString(s[done:i])
		entry := unreserved.output[b]
		out.Write([]byte{byte(entry), byte(entry >> 8), byte(entry >> 16)}[:entry>>24])
		i, done = next, next
	}
	if done == 0 {
		return s, nil
	}
	out.WriteString(s[done:])
	return out.String(), nil
}

// removeDotSegments follows RFC 3986 section 5.2.4. It leaves a path with no leading '/'
// alone: in "../a" the dots depend on a base, and in "data:,a/../b" they are data.
func removeDotSegments(path string) string {
	if !strings.HasPrefix(path, "/") || !strings.Contains(path, "/.") {
		return path
	}
	out := make([]byte, 0, len(path))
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
