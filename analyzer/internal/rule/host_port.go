package rule

import (
	"go/ast"
	"slices"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

var hostPort = &Rule{
	Name:    "host-port",
	Summary: "a host and its port are joined or told apart by hand",
	Why: "An IPv6 address holds colons, so in a URL it needs the brackets that `Hostname` and `net.SplitHostPort` remove " +
		"and `net.JoinHostPort` adds. `URL.Host` keeps both the brackets and the port, so it is no host name, and cannot " +
		"be cut at its first colon, nor does a colon show that it has a port. " +
		"`net.JoinHostPort` brackets it again, and `net.SplitHostPort` fails when it has no port, as a request's mostly has not. " +
		"The `%` of a zone, as in `fe80::1%eth0`, must be escaped too, which `URL.String` does.\n\n" +
		"By default, unknown text before a URL's port must be named as a host or an address. `-strict` adds other such text, `URL.Host` compared with one setting that is named as a domain, and a bare `Hostname()` in a URL that is not rebuilt from the same one.",
	Bad: `func admin(u *url.URL) string {
	return "https://" + u.Hostname() + ":8443/admin"
}`,
	Good: `func admin(u *url.URL) string {
	page := url.URL{Scheme: "https", Host: net.JoinHostPort(u.Hostname(), "8443"), Path: "/admin"}
	return page.String()
}`,
	Fix: "Replaces `u.Host` with `u.Hostname()` where it goes straight to something that needs a name. Unsafe: a host with " +
		"a port may be refused on purpose.",
	check: checkHostPort,
}

func checkHostPort(c *checker) {
	c.checkJoinedHosts()
	for l, h := range c.holes() {
		if l.Sink.Use == api.Hostname && !l.Sink.Foreign && !l.Sink.Shared && isWholeHost(h) {
			// Beside a host that has had its port taken off, the whole host is the fallback for one without a port.
			isFallback := slices.ContainsFunc(c.bySink[l.Sink.Site], func(l landing) bool { return l.Piece.Hole.From == api.SplitHost || l.Piece.Hole.Cut })
			argument := c.at(l.Sink.Site).arg(0)
			isHandled := isFallback || handlesPort(argument) || handlesPort(c.at(h.Site))
			if isHandled && l.Sink.API == api.JoinHost {
				c.checkRebracketed(l, argument)
			}
			c.reportHost(evidence.Mismatch, h, l.Sink.API+" needs a bare name").along(l).signal(evidence.Handled, isHandled)
		} else if l.Sink.Use == api.Hostname && h.Cut && !l.Sink.Shared && !api.TakesBrackets(l.Sink.API) {
			c.checkLastColon(l)
		}
	}
	c.checkColons()
	c.checkSplitHosts()
	for test := range c.nodes(flow.Compare) {
		c.checkDomainComparison(test.operand(0), test.operand(1))
		c.checkDomainComparison(test.operand(1), test.operand(0))
	}
}

func (c *checker) checkJoinedHosts() {
	for l, h := range c.holesIn(shape.Authority) {
		site, hasPort := c.blameValue(l), l.Ahead.Next == ':'
		startsHost := l.State.Prev == '/' || l.State.Prev == '@'
		hasBrackets := l.Value != nil && l.Value.HasText("[")
		if site == nil || !startsHost || hasBrackets || h.Lost || h.Checked || !h.Bytes.Has(':') {
			continue
		}
		var r *report
		switch {
		case h.Kind == shape.KindHostname && !h.Cut:
			// u.Host = u.Hostname() and u.Scheme + "://" + u.Hostname() rebuild a URL, whatever its host is.
			isRebuilt := h.From == api.HostnameOf && (l.Sink.API == api.HostField && !l.Sink.Shared || c.joinsScheme(l))
			r = c.report(mismatchIf(hasPort || isRebuilt || h.From == api.SplitHost), site, `%s%s has no brackets, so "::1" gives a host that does not parse; use net.JoinHostPort`, show(site), origin(h, site))
			r.signal(evidence.Handled, c.at(site).isUsedBy(looksForColon))
			r.signal(evidence.MaybeNoURL, l.Sink.API == api.HostField && c.isOnlyCompared(c.at(h.Site).owner()))
		case h.Kind == shape.KindHost && hasPort:
			r = c.report(evidence.Mismatch, site, `%s%s may have a port already, so "h:80" gets a second one; use net.JoinHostPort with Hostname()`, show(site), origin(h, site))
			r.signal(evidence.Handled, handlesPort(c.at(h.Site)) || handlesPort(c.at(site)))
		case h.Kind == shape.KindText && h.Coding == shape.Unknown && hasPort:
			r = c.report(evidence.Possible, site, `%s is joined to a port by hand, so "::1" gives a host that does not parse; use net.JoinHostPort`, show(site))
			isInURL := l.State.HasHost && l.State.Scheme != shape.SchemeOther
			r.signal(evidence.NamedForTheMistake, isNamed(site, evidence.IP) || isInURL && isNamed(site, evidence.Machine))
		default:
			continue
		}
		isJoined := c.isJoinedOtherwise(site, h)
		r.signal(evidence.CannotHold, isTestedForIPv4(c.at(h.Site)) || isNoAddress(c.at(site)))
		r.along(l).signal(evidence.Handled, isJoined || c.at(site).isUsedWithin(handlesBrackets) || c.isUsedAlong(l, handlesBrackets))
	}
}

// isJoinedOtherwise reports whether a value has been through net.JoinHostPort on another branch, which may be the only one that the bare host takes.
// It is not where the host has lost its port, and the branch chooses whether it gets a new one.
func (c *checker) isJoinedOtherwise(site ast.Expr, bare *shape.Hole) bool {
	isJoin := func(h *shape.Hole) bool { return h.From == api.JoinHost }
	joinsBare := func(h *shape.Hole) bool {
		return isJoin(h) && c.at(h.Site).arg(0).hole(func(host *shape.Hole) bool { return host.Site == bare.Site }) != nil
	}
	return c.at(site).hole(isJoin) != nil && (keepsPort(c.at(bare.Site)) || c.at(site).hole(joinsBare) == nil)
}

// joinsScheme reports whether the function that joins a host name into a URL puts the scheme of the same URL before it.
func (c *checker) joinsScheme(l landing) bool {
	u := c.at(l.Piece.Hole.Site).owner()
	return u.fn == c.at(l.Operand).fn && slices.ContainsFunc(u.members(), func(member value) bool {
		return member.is(api.Scheme) && member.isUsedBy(func(user value) bool { return user.Op == flow.Concat || user.Op == flow.List })
	})
}

// checkDomainComparison finds u.Host compared as something that the code itself calls a domain.
func (c *checker) checkDomainComparison(host, other value) {
	if host.Op == flow.Const || !flow.IsString(host.Type) {
		return
	}
	// A loopback address nearly always comes with a port.
	isDomain := isLoopback(other.constant()) || (host.isNamed(evidence.Hostname) || other.isNamed(evidence.Hostname)) && other.text() != shape.Empty
	if !isDomain {
		return
	}
	if h := host.hole(isWholeHost); h != nil && other.hole(ofKind(shape.KindHost)) == nil && !other.sources().HasText(":") {
		isSplit := host.hole(func(h *shape.Hole) bool { return h.From == api.SplitHost }) != nil // the whole host is only the fallback
		// One setting that is called a domain often has its port too, and a list of sites seldom does.
		isSure := isLoopback(other.constant()) || other.source().Op == flow.Element || other.hole(ofKind(shape.KindHostname)) != nil
		c.reportHost(mismatchIf(isSure), h, "it is compared as a domain").note(host.site(), "it is compared here").signal(evidence.Handled, handlesPort(host) || isSplit)
	}
}

func (c *checker) reportHost(claim evidence.Signal, h *shape.Hole, why string) *report {
	remedy := "Hostname()"
	if h.From == api.RemoteAddress {
		remedy = api.SplitHost // it always has a port
	}
	r := c.report(claim, h.Site, `%s keeps the port but %s, so "h:8080" is not taken for "h"; use %s`, show(h.Site), why, remedy)
	if _, isArgument := c.syntax.parent(h.Site, 1).(*ast.CallExpr); isArgument && h.From == api.HostField {
		r.offerMethod(h.Site, "Hostname", "a host with a port may be refused on purpose")
	}
	return r.signal(evidence.Handled, handlesPort(c.at(h.Site))).signal(evidence.CannotHold, c.hasFixedName(c.at(h.Site).owner()))
}
