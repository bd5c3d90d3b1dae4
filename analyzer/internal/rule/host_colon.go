package rule

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/flow"
)

// This is the part of host-port that finds a colon taken for the start of a port.

func (c *checker) checkColons() {
	for call := range c.calls(api.Split, api.Cut, api.Index, api.Contains) {
		host := call.arg(0)
		if call.arg(1).constant() != ":" || host.hole(isWholeHost) == nil {
			continue
		}
		switch {
		case call.does(api.Split, api.Cut), call.does(api.Index) && !call.row().FromEnd && call.isUsedBy(isSlice):
			r := c.report(evidence.Mismatch, call.site(), `%s is cut at its first ":", so "[::1]:80" gives the host "["; use Hostname() or net.SplitHostPort`, show(host.site()))
			r.signal(evidence.Handled, host.isUsedBy(handlesBrackets) || call.reaches(wantsTwoPieces) || takesOnlyPort(call))
			r.signal(evidence.CannotHold, isOnlyMatchedWithDomains(call) || call.reaches(takesDomain))
		case host.isUsedBy(addsPort):
			// if !strings.Contains(u.Host, ":") { u.Host += ":443" }
			c.report(evidence.Mismatch, call.site(), `%s decides whether to add a port, so "[::1]" gets none; use Port() or net.SplitHostPort`, show(call.site())).
				signal(evidence.Handled, host.isUsedBy(handlesBrackets))
		}
	}
}

func isSlice(v value) bool { return v.Op == flow.Slice }

// takesOnlyPort matches a split of which only the last piece is read.
func takesOnlyPort(split value) bool {
	return split.isUsedBy(isLastPiece) && !split.isUsedBy(func(user value) bool { return !isLastPiece(user) && user.Op != flow.Measure })
}

// takesDomain matches strings.Split(name, ".") and the Domain of a cookie, for which no IPv6 address is right however it is cut.
func takesDomain(v value) bool {
	if field := v.storedField(); field != nil {
		return evidence.Suggests(field.Name(), evidence.Domain)
	}
	return v.does(api.Split) && v.hasConstant(".")
}

// looksForColon matches strings.Contains(name, ":"), which tells an IPv6 address from other host names.
func looksForColon(v value) bool { return v.does(api.Contains, api.Index) && v.hasConstant(":") }

// addsPort matches host + ":80", host + ":" + port and net.JoinHostPort(host, port).
func addsPort(v value) bool {
	rest := v.operand(1)
	for rest.Op == flow.Concat {
		rest = rest.operand(0)
	}
	return v.is(api.JoinHost) || v.Op == flow.Concat && strings.HasPrefix(rest.constant(), ":")
}

// checkRebracketed finds net.JoinHostPort(u.Host, port) in code that has made sure that there is no port.
func (c *checker) checkRebracketed(l landing, argument value) {
	h := l.Piece.Hole
	isStripped := func(user value) bool {
		isBare := user.Op == flow.Compare && (user.operand(0).source().is(api.HostnameOf) || user.operand(1).source().is(api.HostnameOf))
		return isBare || user.hasConstant("[", "]", "[]", "]:") || looksForColon(user)
	}
	if h.Bytes.Has('[') && !argument.isUsedBy(isStripped) && !c.at(h.Site).reaches(isStripped) && !c.isUsedAlong(l, isStripped) {
		c.report(evidence.Mismatch, argument.site(), `%s%s keeps its brackets and %s adds more, so "[::1]" is joined as "[[::1]]:80"; use Hostname()`, show(argument.site()), origin(h, argument.site()), l.Sink.API).
			along(l).signal(evidence.CannotHold, c.hasFixedName(c.at(h.Site).owner()))
	}
}

// checkLastColon finds address[:strings.LastIndex(address, ":")] given to something that needs a bare name.
func (c *checker) checkLastColon(l landing) {
	name := c.at(cmp.Or(l.Passed, l.Sink.Site))
	if l.Passed == nil && name.row() != nil {
		name = name.arg(0)
	}
	for _, slice := range c.origins(name) {
		if colon := slice.operand(2); isSlice(slice) && colon.exists() && colon.source().does(api.Index) && colon.source().row().FromEnd && colon.source().hasConstant(":") {
			c.report(evidence.Mismatch, slice.site(), `%s keeps the brackets but %s needs a bare name, so "[::1]" is not taken for "::1"; use net.SplitHostPort`, show(slice.site()), l.Sink.API).
				along(l).signal(evidence.Handled, slice.operand(0).isUsedBy(handlesBrackets) || slice.isUsedWithin(handlesBrackets))
		}
	}
}

// checkSplitHosts finds net.SplitHostPort(r.Host) with nothing to fall back on. A client leaves out the default port.
func (c *checker) checkSplitHosts() {
	for split := range c.calls(api.SplitsHost) {
		host := split.arg(0)
		if !host.source().is(api.RequestHost) || !wantsOnlyHost(split) {
			continue
		}
		isUsedWhole := host.isUsedBy(func(user value) bool { return user.Node != split.Node && user.Op != flow.List })
		isStoredBack := len(split.fn.WritesTo(api.RequestHost)) > 0 // if err == nil { r.Host = name }
		if !isUsedWhole && !isStoredBack && !isJoinedWithOthers(split, host) {
			c.report(evidence.Mismatch, split.site(), `%s needs a port, so "h" gives an error and no host; use (&url.URL{Host: %s}).Hostname()`, split.row().Name, show(host.site()))
		}
	}
}

// wantsOnlyHost leaves out code that goes on to use the port, and so needs one: that of a CONNECT request, say.
func wantsOnlyHost(split value) bool {
	return split.isUsedBy(func(user value) bool { return user.Op != flow.Extract }) && !keepsPort(split)
}

// keepsPort matches a call such as net.SplitHostPort whose second result is used.
func keepsPort(split value) bool {
	return split.isUsedBy(func(port value) bool {
		return port.Op == flow.Extract && port.Index == 1 && flow.IsString(port.Type) && len(port.users()) > 0
	})
}

// isJoinedWithOthers reports whether some use of the name that split gives can get the whole host instead.
func isJoinedWithOthers(split, host value) bool {
	return split.isUsedBy(func(user value) bool {
		return slices.ContainsFunc(user.Args, func(arg *flow.Node) bool { return arg != nil && holds(user.to(arg).source(), host) })
	})
}
