package rule

import (
	"go/ast"
	"slices"
	"strconv"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/analyzer/internal/solve"
)

// weighValue adds the signals for and against a value needing to be escaped where it lands. site is the one that is blamed.
func (r *report) weighValue(l landing, site ast.Expr) *report {
	h, name := l.Piece.Hole, r.c.nameOrKey(l, site)
	r.along(l)
	// A shared field may hold other values for other readers, so what it can hold proves nothing.
	isOwn := !l.Sink.Shared
	r.signal(evidence.FromRequest, isOwn && h.Source == shape.Request)
	r.signal(evidence.FromDisk, isOwn && (h.Source == shape.Disk || h.Kind == shape.KindDiskPath))
	r.signal(evidence.FromOperator, h.Source == shape.Operator && l.Part() != shape.Path)
	r.signal(evidence.KnownBytes, isOwn && hasKnownBytes(h) && !r.c.isOneOfMany(l, site))
	// What goes from one query to another is mostly a peer's own identifier, so there the name decides.
	r.signal(evidence.WasDecoded, isOwn && h.Source != shape.Request && h.Coding == shape.Decoded && l.Part() != shape.Value)

	r.signal(evidence.Lost, h.Lost)
	r.signal(evidence.CannotHold, h.Kind == shape.KindPath && r.c.isOnFixedRoute(h))
	r.signal(evidence.CannotHold, evidence.Suggests(name, evidence.Machine) && r.c.isAlsoHost(h))
	r.signal(evidence.CallersInSight, hasCallers(h))
	r.signal(evidence.JoinedElsewhere, r.c.isJoinedInProject(l))
	r.signal(evidence.Tested, h.Tested || isTestedApart(r.c.at(site)))
	r.signal(evidence.LookedUp, evidence.Suggests(name, evidence.Harmless) && r.c.isLookedUp(r.c.at(site)))
	r.signal(evidence.HalfGuarded, h.Conditional && h.Filtered)
	r.signal(evidence.Conditional, h.Conditional && !h.Filtered)

	r.signal(evidence.CallersEscape, site != l.Operand && r.c.engine.Prepared(l.Operand) == solve.Escaped)
	r.signal(evidence.EscapedElsewhere, r.c.at(site).isUsedBy(escapesFor(l.Part())))
	r.signal(evidence.PlainPathBeside, r.c.isPlainPathBeside(l, site))
	return r.weighSiblings(l, site).weighNames(l, site)
}

// isAlsoHost reports whether a value is the host of some URL, which would go elsewhere if it held a delimiter.
func (c *checker) isAlsoHost(h *shape.Hole) bool {
	isHost, ok := c.hosts[h.Site]
	if !ok {
		isHost = slices.ContainsFunc(c.bySource[h.Site], func(l landing) bool {
			return isIn(l, shape.Authority) && l.State.Prev == '/' && l.State.Evidence == shape.Sure && !l.Piece.Hole.Cut
		})
		c.hosts[h.Site] = isHost
	}
	return isHost
}

func hasKnownBytes(h *shape.Hole) bool {
	return h.Source == shape.Anyone && (h.Coding == shape.Plain && h.Kind == shape.KindText || h.Coding == shape.Wire)
}

// isOneOfMany reports whether a value came through a helper such as toString(any): it has a branch for each type, of which one call takes one.
func (c *checker) isOneOfMany(l landing, site ast.Expr) bool {
	for step := range l.Trace.Steps() {
		if hasManySources(c.at(step.Site)) {
			return true
		}
	}
	return hasManySources(c.at(site))
}

func hasManySources(v value) bool {
	const few = 2
	sources, isPassedOn := map[shape.Traits]bool{}, false
	for _, choice := range v.text().Choices() {
		if h := choice.Sole(); h != nil {
			sources[h.Traits], isPassedOn = true, isPassedOn || h.Lost || h.IsOpen()
		}
	}
	return len(sources) > few || len(sources) == few && isPassedOn && v.source().Op == flow.Call
}

// hasCallers reports whether a hole stands for callers out of sight, of a function that also has some in sight.
// Handing the function to other code, as to a FuncMap, is no call.
func hasCallers(h *shape.Hole) bool {
	slot, ok := h.Site.(*eval.Slot)
	if !ok || slot.Kind != eval.Input || slot.Function.Inputs[slot.Index] != slot {
		return false
	}
	return slices.ContainsFunc(slot.Function.Calls, func(call *eval.Binding) bool { return call.Text(slot) != nil })
}

// escapesFor matches the escapes of a value that show it to need one in a part. Whatever goes into a
// query is escaped by habit, as by values.Set(k, v), so that says nothing of a path.
func escapesFor(part shape.Part) func(value) bool {
	return func(user value) bool {
		if part == shape.Path {
			return user.does(api.Escapes)
		}
		return user.does(api.Escapes, api.EditsValues)
	}
}

// guess records a signal that rests on a name, if it holds.
func (r *report) guess(s evidence.Signal, name string, holds bool) *report {
	if holds {
		r.signals.Add(s, strconv.Quote(strings.Trim(name, "\"`"))+" is "+s.String())
	}
	return r
}

func (r *report) weighNames(l landing, site ast.Expr) *report {
	name := r.c.nameOrKey(l, site)
	isFree, isHarmless := evidence.Suggests(name, evidence.FreeText), evidence.Suggests(name, evidence.Harmless)
	hasManyBytes := evidence.Suggests(name, evidence.ManyBytes)
	r.guess(evidence.NamedFreeText, name, isFree && !hasManyBytes)
	r.guess(evidence.NamedManyBytes, name, hasManyBytes)
	r.guess(evidence.NamedHarmless, name, isHarmless)
	r.guess(evidence.NamedOtherwise, name, name != "" && !isFree && !hasManyBytes && !isHarmless && l.Part() == shape.Value)
	r.signal(evidence.NamedEncoded, r.c.isNamedAlong(l, evidence.Encoded) && !l.Piece.Hole.Conditional)
	r.signal(evidence.NamedRoute, l.Part() == shape.Path && (l.Piece.Hole.Hinted || isNamed(site, evidence.Route, evidence.URL)))
	return r.signal(evidence.NamedKey, r.c.isMadeAsKey(l))
}

// isMadeAsKey matches text that reaches no API, from a function such as cacheKey or stringToSign, but not canonicalURL.
func (c *checker) isMadeAsKey(l landing) bool {
	return l.Sink.Use == api.Seen && c.isInFunctionNamed(l.Sink.Site, evidence.Key) && !c.isInFunctionNamed(l.Sink.Site, evidence.URL)
}

// weighInput adds the signals against an escaper that is wrong only for a space ever being given one.
func (r *report) weighInput(l landing) *report {
	h := l.Piece.Hole
	name := r.c.inputName(h)
	r.along(l).guess(evidence.NamedSpaceless, name, evidence.Suggests(name, evidence.Spaceless))
	r.guess(evidence.NamedAlphanumeric, name, evidence.Suggests(name, evidence.Alphanumeric))
	if h.Inner == nil {
		return r
	}
	inner := r.c.engine.Expand(h.Inner)
	isTame := func(h *shape.Hole) bool { return h.Checked || h.Tested || h.Hinted || h.Kind == shape.KindURL }
	holdsSpace := inner.HasText(" ") || inner.Find(func(h *shape.Hole) bool { return !isTame(h) && h.Bytes.Has(' ') }) != nil
	return r.signal(evidence.CannotHold, !holdsSpace)
}

// isAlsoTakenAsURL reports whether the call that takes a landing's text as a plain path also takes it as
// a whole URL. Then a test in the callee chooses, as in: if isRelative(s) { u.Path = s } else { parse(s) }
func (c *checker) isAlsoTakenAsURL(l landing) bool {
	if c.urlCalls == nil {
		c.urlCalls = map[[2]shape.Site]bool{}
		for _, other := range c.engine.Landings() {
			if other.Sink.Use == api.URL || other.Sink.Use == api.Request {
				c.urlCalls[pieceAndCall(other)] = true
			}
		}
	}
	return c.urlCalls[pieceAndCall(l)]
}

func pieceAndCall(l landing) [2]shape.Site {
	call := l.Sink.Site
	for step := range l.Trace.Steps() {
		if step.Action == shape.Passed {
			call = step.Site
		}
	}
	return [2]shape.Site{sourceOf(l), call}
}

// isEditedAlong reports whether the text of a landing is cut, or has parts replaced, on some branch of its way.
func (c *checker) isEditedAlong(l landing) bool {
	fates := c.engine.Fates(l.Piece.Site)
	for step := range l.Trace.Steps() {
		fates |= c.engine.Fates(step.Site)
	}
	return fates&api.Edited != 0
}
