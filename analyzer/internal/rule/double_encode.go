package rule

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/edit"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

var doubleEncode = &Rule{
	Name:    "double-encode",
	Summary: "encoded text is given to something that encodes it again",
	Why: "Escapers, `Values.Set`, `URL.Path`, `url.UserPassword` and many client libraries take plain text. Given text " +
		"that is already escaped, they escape its `%` too, and the receiver, which decodes once, sees the escapes. That goes for " +
		"escapes that are written by hand too, such as `%2F` in a constant or words joined with `+`.\n\n" +
		"A URL or query that is escaped as one value of another URL has two layers on purpose, and is not reported. " +
		"`-strict` adds values that are named like a UUID or an API key, those that the package decodes twice, and values " +
		"that it writes out without `Values.Encode`.",
	Bad: `func search(term string) string {
	query := url.Values{}
	query.Set("q", url.QueryEscape(term))
	return query.Encode()
}`,
	Good: `func search(term string) string {
	query := url.Values{}
	query.Set("q", term)
	return query.Encode()
}`,
	Fix: "Removes the first escape, if nothing else uses its result. Unsafe: the receiver may have learnt to decode twice. " +
		"There is none for `URL.Path`, where a `/` in the value would become a separator: use `URL.JoinPath`, which " +
		"takes escaped text.",
	check: checkDoubleEncode,
}

func checkDoubleEncode(c *checker) {
	for l, h := range c.holes() {
		if !c.isEncodedAgain(l) {
			continue
		}
		samples := []string{"a b"}
		if h.Coding.IsEscaped() {
			samples = c.inputsOf(h, " &/+:")
		}
		switch result := witness(samples, encoderOf(h)); {
		case result == "":
		case l.Sink.Use == api.Path:
			c.reportEncodedPath(l, result)
		default:
			c.reportEncodedValue(l, result)
		}
	}
	c.checkWrittenEscapes()
}

func (c *checker) reportEncodedPath(l landing, result string) {
	site, remedy := l.Sink.Site, "pass plain text"
	if l.Sink.Foreign {
		site = c.blameEscaper(l, c.isEncodedAgain)
	}
	if l.Sink.API == api.PathField {
		remedy = "use URL.JoinPath, or set RawPath too"
	}
	r := c.report(evidence.Mismatch, site, "%s takes a plain path but gets the result of %s, so %s; %s", l.Sink.API, l.Piece.Hole.From, result, remedy)
	r.signal(evidence.Meant, c.routesOnEscapedPath(c.at(l.Sink.Site).fn))
	r.weighEscaped(l).withhold(`without its escapes, a "/" in the value would become a separator`)
}

func (c *checker) reportEncodedValue(l landing, result string) {
	h := l.Piece.Hole
	site := c.blameEscaper(l, c.isEncodedAgain)
	if h.Coding == shape.HalfEscaped {
		site = nearest(l)
	}
	r := c.report(evidence.Mismatch, site, "%s%s is encoded again by %s, so %s; pass plain text", show(site), origin(h, site), l.Sink.API, result).weighEscaped(l)
	r.signal(evidence.ReadBack, c.writtenKey(l) != "" && c.readBack().decodedTwice[c.writtenKey(l)])
	// The name of a template's field is not read, so any second decode may be for it.
	r.signal(evidence.ReadBack, l.Sink.API == api.FormField && len(c.readBack().decodedTwice) > 0)
	r.signal(evidence.ReadBack, isReadByHand(c.at(l.Sink.Site)))
	if l.State.Prev == shape.Edge && l.Ahead.Next == shape.Edge {
		r.offerUnwrap(site)
	}
}

// isReadByHand matches values.Set(k, v) where the values are then walked, and never encoded.
func isReadByHand(set value) bool {
	values := set.owner()
	return set.does(api.EditsValues) && values.isUsedWithin(func(user value) bool { return user.Op == flow.Key }) &&
		!values.isUsedWithin(func(user value) bool { return user.does(api.EncodesValues) })
}

// weighEscaped adds the signals against the first escaper changing anything.
func (r *report) weighEscaped(l landing) *report {
	h := l.Piece.Hole
	name := r.c.inputName(h)
	r.along(l).guess(evidence.NamedAlphanumeric, name, h.Coding.IsEscaped() && evidence.Suggests(name, evidence.Alphanumeric))
	// A callee that takes escaped text may decode it before it encodes it.
	r.signal(evidence.Handled, r.c.landsInCallee(l, func(other landing) bool { return other.Sink.Use.Decodes() }))
	r.signal(evidence.Meant, l.Sink.Foreign && r.c.makesFileNames(h))
	return r.signal(evidence.CannotHold, h.Inner != nil && h.Inner.Sole() != nil && h.Inner.Sole().Checked)
}

// makesFileNames reports whether a hole comes from a helper whose results the package uses as names or keys.
// Then the escapes are part of the name, and a store's client rightly adds its own.
func (c *checker) makesFileNames(h *shape.Hole) bool {
	if c.namers == nil {
		c.namers = map[types.Object]bool{}
		for source := range c.bySource {
			if call := c.at(source); call.Op == flow.Call && call.row() == nil && c.engine.Fates(source)&api.Compared != 0 {
				c.namers[call.Object()] = true
			}
		}
	}
	return c.namers[c.at(h.Site).Object()]
}

// escapesOnce reports whether a sink takes plain text whatever the flags and settings.
func (c *checker) escapesOnce(l landing) bool {
	isSwitchedOff := api.IsQueryParam(l.Sink.API) && c.engine.Uses(api.Unescaping)
	return l.Sink.Use.Escapes() && !isExcused(l) && !isSwitchedOff
}

func (c *checker) isEncodedAgain(l landing) bool {
	h, state, next := l.Piece.Hole, l.State, l.Ahead.Next
	switch {
	case !c.escapesOnce(l) || isOwnInput(l) && !c.isRepeated(l) || c.isForNestedURL(l.Sink):
		return false
	case h.Coding == shape.HalfEscaped:
		isWholeValue := l.Sink.Use == api.Path || !h.Bytes.Has(' ') && !state.Nested
		return isWholeValue && h.Kind == shape.KindText && !h.Hinted && !l.Sink.Foreign && !l.Sink.Shared
	case l.Sink.Use == api.Path:
		return h.Coding.IsEscaped() || h.Coding == shape.Wire && h.From != "" && ofKind(shape.KindPath, shape.KindSegment)(h)
	case !h.Coding.IsEscaped() || state.Nested || next == '=' || next == '&' || next == '?':
		return false
	}
	// A relative path may be one value of a query, but is seldom one segment of a path.
	return l.Sink.Use == api.Segment || !state.Slashed && next != '/'
}

// isForNestedURL reports whether an escaper's result goes after an escaped "=": into a URL that is written already nested.
func (c *checker) isForNestedURL(escaper eval.Sink) bool {
	return slices.ContainsFunc(c.bySource[escaper.Site], func(l landing) bool { return isIn(l, shape.Value) && l.State.AfterEscapedKey })
}

// isRepeated reports whether a loop escapes one variable on every turn, rather than each element of a list once.
func (c *checker) isRepeated(l landing) bool {
	return l.Trace == nil && c.at(l.Sink.Site).arg(0).source().Op == flow.Phi
}

func (r *report) offerUnwrap(site shape.Site) {
	call := r.escaperAt(site, r.c.isEncodedAgain)
	if call == nil {
		return
	}
	const caveat = "it removes a layer of escapes, which the receiver may expect"
	r.fix(offer{title: "Remove " + r.c.at(site).row().Name, text: call, caveat: caveat, change: func(change *edit.Change) {
		stmt, _ := r.c.syntax.parent(call, 1).(*ast.AssignStmt)
		if stmt == nil || stmt.Tok != token.ASSIGN || change.Text(stmt.Lhs[0]) != change.Text(call.Args[0]) {
			change.Keep(call, call.Args[0])
		} else if r.c.syntax.isInBlock(stmt) {
			change.Delete(stmt) // x = escape(x)
		}
	}})
}
