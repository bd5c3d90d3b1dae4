package codec

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// maxUnicodeHost bounds Punycode, which takes quadratic time. DNS itself stops at 253 bytes.
const maxUnicodeHost = 4096

var (
	// hostBytes keeps what RFC 3986 allows in a registered name.
	hostBytes = &Set{kept: marks + subDelims + "%"}
	// ipvFutureBytes keeps what it allows between brackets.
	ipvFutureBytes = &Set{kept: marks + subDelims + ":"}
	// domainBytes keeps what WHATWG allows in a domain.
	domainBytes = &Set{kept: marks + subDelims + "\"`{}"}
)

// browserProfile is UTS 46 with the options that the WHATWG URL standard sets.
var browserProfile = sync.OnceValue(func() *idna.Profile {
	return idna.New(idna.MapForLookup(), idna.BidiRule(), idna.Transitional(false),
		idna.StrictDomainName(false), idna.CheckHyphens(false))
})

// HostToASCII returns a domain name as browsers send it: in lower case, with non-ASCII
// labels in Punycode. The name must have no port, brackets or escapes.
func HostToASCII(host string) (string, error) {
	ascii, err := mapDomain(host)
	if err != nil {
		return "", invalidHost(host, err)
	}
	if ascii == "" {
		return "", invalidHost(host, errors.New("the name is empty"))
	}
	if err := requireKept(ascii, domainBytes); err != nil {
		return "", invalidHost(host, err)
	}
	return ascii, nil
}

func mapDomain(host string) (string, error) {
	switch {
	case isASCII(host):
		return strings.ToLower(host), nil
	case len(host) > maxUnicodeHost:
		return "", fmt.Errorf("a non-ASCII name may have at most %d bytes", maxUnicodeHost)
	case !utf8.ValidString(host):
		return "", errors.New("the name is not UTF-8")
	}
	return browserProfile().ToASCII(host)
}

func normalizeHost(host string, level Level) (string, error) {
	if strings.HasPrefix(host, "[") {
		literal, err := normalizeIPLiteral(host, level)
		if err != nil {
			return "", invalidHost(host, err)
		}
		return literal, nil
	}
	name, err := normalizeEscapes(host, false)
	if err != nil {
		return "", err
	}
	if decoded, _ := DecodeBytes(name, Percent); !isASCII(decoded) {
		// The escapes of ASCII bytes that remain are reserved or illegal, and must not be decoded.
		if holdsASCIIEscape(name) {
			return "", invalidHost(host, errors.New("a non-ASCII name holds an escaped delimiter"))
		}
		if name, err = HostToASCII(decoded); err != nil {
			return "", err
		}
	}
	if err := requireKept(name, hostBytes); err != nil {
		return "", invalidHost(host, err)
	}
	return lowerOutsideEscapes(name), nil
}

// normalizeIPLiteral handles "[::1]" and, with a zone whose case matters, "[fe80::1%25eth0]".
func normalizeIPLiteral(host string, level Level) (string, error) {
	inside, closed := strings.CutSuffix(host[1:], "]")
	if !closed {
		return "", errors.New("it does not end in ']'")
	}
	if isIPvFuture(inside) {
		return strings.ToLower(host), nil
	}
	address, zone := cutBefore(inside, '%')
	ip, err := netip.ParseAddr(address)
	if err != nil || !ip.Is6() {
		return "", errors.New("brackets must hold an IPv6 address")
	}
	if level >= Scheme {
		address = ip.String()
	}
	if zone != "" && (zone == "%25" || !strings.HasPrefix(zone, "%25")) {
		return "", errors.New(`a zone is written as "%25" and a name`)
	}
	if zone, err = normalizeEscapes(zone, true); err != nil {
		return "", err
	}
	return "[" + strings.ToLower(address) + zone + "]", requireKept(zone, hostBytes)
}

// isIPvFuture matches "v1.address", the syntax RFC 3986 reserves for what follows IPv6.
func isIPvFuture(s string) bool {
	version, address, _ := strings.Cut(strings.ToUpper(s), ".")
	digits, ok := strings.CutPrefix(version, "V")
	return ok && digits != "" && strings.Trim(digits, upperHex) == "" && address != "" && requireKept(s, ipvFutureBytes) == nil
}

func invalidHost(host string, cause error) error {
	return fmt.Errorf("invalid host %.64q: %w", host, cause)
}

func requireKept(s string, set *Set) error {
	if i := set.table().keptPrefix(s); i < len(s) {
		return fmt.Errorf("%q is not allowed", s[i:i+1])
	}
	return nil
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func holdsASCIIEscape(s string) bool {
	for i := range len(s) {
		if b, ok := EscapeAt(s, i); ok && b < utf8.RuneSelf {
			return true
		}
	}
	return false
}

// lowerOutsideEscapes takes ASCII text whose escapes are normal, and keeps them so.
func lowerOutsideEscapes(s string) string {
	lower, _ := normalizeEscapes(strings.ToLower(s), false)
	return lower
}
