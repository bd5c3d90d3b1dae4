package rule

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

func isWholeHost(h *shape.Hole) bool {
	return h.Kind == shape.KindHost && h.From != api.JoinHost && !h.Cut && h.Bytes.Has(':')
}

// handlesPort reports whether the code looks for a port in this host, or knows that its URL is a file: one, which has none.
func handlesPort(host value) bool {
	if host.isUsedWithin(func(user value) bool {
		return user.is(api.SplitHost) || user.Op != flow.Concat && user.hasConstant(":") || user.does(api.Matches) && user.operand(0).sources().HasText(":")
	}) {
		return true
	}
	return slices.ContainsFunc(host.source().owner().members(), func(member value) bool {
		isFile := member.is(api.Scheme) && member.isUsedBy(func(test value) bool { return shape.SchemeNamed(test.operand(1).constant()) == shape.SchemeFile })
		isAskedFor := member.is(api.PortOf) && member.isUsedBy(func(test value) bool { return test.Op == flow.Compare || test.Op == flow.Measure })
		return isFile || isAskedFor || member.is(api.HostnameOf)
	})
}

// handlesBrackets matches net.SplitHostPort(host), strings.HasPrefix(host, "[") and "[" + host.
func handlesBrackets(user value) bool {
	return user.is(api.SplitHost) || user.hasConstant("[", "]", "]:") || user.Op == flow.List && user.isUsedBy(func(format value) bool {
		return slices.ContainsFunc(format.arg(0).text().Choices(), func(layout *shape.Shape) bool { return strings.Contains(layout.Text, "[%") })
	})
}

// hasFixedName reports whether a URL is made from constants, and has a host name without a port.
func (c *checker) hasFixedName(u value) bool {
	if u = u.source(); u.Op == flow.Load && u.operand(0).Op == flow.Global {
		u = c.at(c.syntax.initialiser(u.operand(0).Object())).source()
	}
	host := literalField(u, api.HostField).constant()
	if u.is(api.Parser) {
		_, rest, _ := strings.Cut(u.arg(0).constant(), "://")
		host, _, _ = strings.Cut(rest, "/")
	}
	return host != "" && !strings.Contains(host, ":")
}

// isTestedForIPv4 matches the ip, or ip.String(), of code that asks for ip.To4() or ip.Is4().
func isTestedForIPv4(text value) bool {
	if text.source().Op == flow.Call {
		text = text.source().owner()
	}
	return text.isUsedBy(func(user value) bool { return user.does(api.ShowsIPv4) })
}

// isNoAddress matches a name that is reached only if net.ParseIP(name) == nil.
func isNoAddress(name value) bool {
	for test, holds := range name.guards() {
		parser := test.operand(0).source()
		if test.Op == flow.Compare && test.operand(1).Op == flow.Zero && parser.is(api.IPParser) && parser.arg(0).same(name) {
			return holds == (token.Token(test.Index) == token.EQL)
		}
	}
	return false
}

// wantsTwoPieces matches len(pieces) == 2 and len(pieces) > 2, which tell an IPv6 address from other hosts.
func wantsTwoPieces(user value) bool {
	count := user.operand(1).Constant()
	tellsMore := token.Token(user.Index) != token.LSS && token.Token(user.Index) != token.GEQ
	return user.Op == flow.Compare && tellsMore && user.operand(0).Op == flow.Measure && count != nil && count.String() == "2"
}

// isOnlyMatchedWithDomains reports whether all that is done with the pieces of a host is to see if they are, or end in, some domain.
func isOnlyMatchedWithDomains(split value) bool {
	var tests []value
	for _, piece := range split.users() {
		if piece.Op == flow.Element {
			tests = append(tests, piece.users()...)
		} else {
			tests = append(tests, piece)
		}
	}
	isOther := func(test value) bool {
		if test.Op == flow.Compare {
			return !isDomain(test.operand(1).constant()) || isLoopback(test.operand(1).constant())
		}
		return !test.does(api.HasSuffix) || !isDomain(strings.TrimPrefix(test.arg(1).constant(), "."))
	}
	return len(tests) > 0 && !slices.ContainsFunc(tests, isOther)
}

func isLoopback(host string) bool { return host == "localhost" || host == "127.0.0.1" }

// isDomain reports whether text is a whole host name, such as "example.com" or "localhost".
func isDomain(text string) bool {
	if isLoopback(text) {
		return true
	}
	dot := strings.LastIndexByte(text, '.')
	if dot < 0 || text[0] == '.' || text[0] == '-' || strings.Trim(text, "abcdefghijklmnopqrstuvwxyz0123456789.-") != "" {
		return false
	}
	_, isPublic := publicsuffix.PublicSuffix(text[dot+1:])
	return isPublic || evidence.Suggests(text[dot+1:], evidence.PrivateDomain)
}

var isAnyHost = ofKind(shape.KindHost, shape.KindHostname)
