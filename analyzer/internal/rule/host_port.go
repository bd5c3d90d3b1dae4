package rule

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/edit"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/hint"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

var hostPort = &Rule{
	Name:    "host-port",
	Summary: "a host and its port are joined or told apart by hand",
	Why: "An IPv6 address holds colons, so in a URL it needs the brackets that `Hostname` and `net.SplitHostPort` remove " +
		"and `net.JoinHostPort` adds. `URL.Host` keeps both the brackets and the port, so it is no host name, and cannot " +
		"be cut at its first colon.\n\n" +
		"`-strict` adds `host:port` where the host is unknown text, and a bare `Hostname()` in a URL.",
	Bad: `func admin(u *url.URL) string {
	return "https://" + u.Hostname() + ":8443/admin"
}`,
	Good: `func admin(u *url.URL) string {
	return "https://" + net.JoinHostPort(u.Hostname(), "8443") + "/admin"
}`,
	Fix:   "Replaces `u.Host` with `u.Hostname()` where it goes straight to something that needs a name. Safe.",
	check: checkHostPort,
}

func checkHostPort(c *checker) {
	c.checkJoinedHosts()
	c.checkHostsAsNames()
	c.checkHostSplits()
	c.checkDomainComparisons()
}

func (c *checker) checkJoinedHosts() {
	for l, h := range c.holesIn(shape.Authority) {
		site, hasPort := c.blameValue(l), l.Ahead.Next == ':'
		if site == nil || l.State.Prev != '/' && l.State.Prev != '@' || c.addsBrackets(site) || l.Value != nil && l.Value.HasText("[") || h.Doubt || !h.Bytes.Has(':') {
			continue
		}
		switch {
		case h.Kind == shape.KindHostname && !h.Cut:
			c.report(site, `%s%s has no brackets, so "::1" gives a host that does not parse; use net.JoinHostPort`, show(site), origin(h, site)).along(l).
				strictIf(!hasPort && h.From != api.SplitHost || l.Sink.Stored)
		case h.Kind == shape.KindHost && hasPort && !c.stripsPort(h.Site):
			c.report(site, `%s%s may have a port already, so "h:80" gets a second one; use net.JoinHostPort with Hostname()`, show(site), origin(h, site)).along(l)
		case h.Kind == shape.KindText && h.Coding == shape.Unknown && hasPort:
			c.report(site, `%s is joined to a port by hand, so "::1" gives a host that does not parse; use net.JoinHostPort`, show(site)).along(l).
				strictIf(!isNamed(hint.IsIP, site) || l.Sink.Stored)
		}
	}
}

func (c *checker) checkHostsAsNames() {
	for l, h := range c.holes() {
		if l.Sink.Use != api.Hostname || l.Sink.Foreign || l.Sink.Stored || !isWholeHost(h) {
			continue
		}
		if !c.handlesPort(h.Site) && !c.handlesPort(l.Sink.Site) && !c.alsoGetsHostname(l.Sink.Site) {
			c.reportHost(h.Site, l.Sink.API+" needs a bare name").along(l)
		}
	}
}

func (c *checker) checkHostSplits() {
	for call := range c.calls(api.Split, api.Cut) {
		if sep, _ := c.Constant(call.Arg(1)); sep == ":" && c.holeOf(call.Args[0], isWholeHost) != nil && !c.addsBrackets(call) && !c.mentions(call, named(api.SplitHost)) && !c.needsTwoPieces(call) {
			c.report(call.CallExpr, `%s is cut at its first ":", so "[::1]:80" gives the host "["; use Hostname() or net.SplitHostPort`, show(call.Args[0]))
		}
	}
}

func (c *checker) checkDomainComparisons() {
	for e := range nodes[*ast.BinaryExpr](c) {
		if e.Op == token.EQL || e.Op == token.NEQ {
			c.checkDomainComparison(e.X, e.Y)
			c.checkDomainComparison(e.Y, e.X)
		}
	}
	for clause, cursor := range nodes[*ast.CaseClause](c) {
		if s, ok := cursor.Parent().Parent().Node().(*ast.SwitchStmt); ok && s.Tag != nil {
			for _, e := range clause.List {
				c.checkDomainComparison(s.Tag, e)
			}
		}
	}
}

func isWholeHost(h *shape.Hole) bool {
	return h.Kind == shape.KindHost && h.From != "net.JoinHostPort" && !h.Cut
}

// handlesPort reports whether the code around a site deals with ports in some way of its own, or with file: URLs, which have none.
func (c *checker) handlesPort(site shape.Site) bool {
	return c.spells(site, ":", "file") || c.mentions(site, named(api.SplitHost, "URL.Port", "URL.Hostname"))
}

// checkDomainComparison finds u.Host compared as something that the code itself calls a domain.
func (c *checker) checkDomainComparison(host, other ast.Expr) {
	if !eval.IsString(c.Info.TypeOf(host)) {
		return
	}
	// A loopback address nearly always comes with a port.
	if name, _ := c.Constant(other); !isLoopback(name) && (!isNamed(hint.IsHostname, host, other) || c.Value(other) == shape.Empty) {
		return
	}
	if h := c.holeOf(host, isWholeHost); h != nil && c.holeOf(other, ofKind(shape.KindHost)) == nil && !c.sources(other).HasText(":") && !c.handlesPort(h.Site) && !c.handlesPort(host) {
		c.reportHost(h.Site, "it is compared as a domain").note(host, "it is compared here")
	}
}

func (c *checker) reportHost(site shape.Site, why string) *report {
	r := c.report(site, `%s keeps the port but %s, so "h:8080" is not taken for "h"; use Hostname()`, show(site), why)
	if field, ok := site.(*ast.SelectorExpr); ok && c.Row(field) != nil && c.Row(field).Name == "URL.Host" && c.canCallMethods(field) {
		if cursor, ok := c.Cursor(field); ok {
			if call, ok := cursor.Parent().Node().(*ast.CallExpr); ok {
				r.fix("Use Hostname()", c.Row(call.Fun) != nil, func(change *edit.Change) { change.Replace(field.Sel.Pos(), field.End(), "Hostname()") })
			}
		}
	}
	return r
}

// stripsPort reports whether the code around a site may have taken the port off, or made sure that there is none.
func (c *checker) stripsPort(site shape.Site) bool {
	return c.mentions(site, named(api.SplitHost, "URL.Port")) || c.mentions(site, modelled(api.Index, api.Contains, api.Split, api.Cut))
}

func (c *checker) addsBrackets(site shape.Site) bool {
	return anyKey(c.around(site).constants, func(text string) bool {
		return strings.HasSuffix(text, "[") || strings.HasPrefix(text, "]") || strings.Contains(text, "[%")
	})
}

// needsTwoPieces reports whether the code around a split goes on only with exactly a host and a port.
func (c *checker) needsTwoPieces(split eval.Call) bool {
	for test := range within[*ast.BinaryExpr](c.declaration(split.Cursor)) {
		if (test.Op == token.EQL || test.Op == token.NEQ) && hint.Name(test.X) == "len" && types.ExprString(test.Y) == "2" {
			return true
		}
	}
	return false
}

// alsoGetsHostname reports whether a sink can get the result of SplitHostPort. The whole host is then the fallback for one without a port.
func (c *checker) alsoGetsHostname(sink shape.Site) bool {
	return slices.ContainsFunc(c.bySink[sink], func(l eval.Landing) bool { return l.Piece.Hole.From == api.SplitHost })
}
