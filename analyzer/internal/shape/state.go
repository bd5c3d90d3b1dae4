package shape

import (
	"math/bits"
	"strings"
)

// Part is a place in a URL, or a set of them where branches disagree.
type Part uint16

// The parts, each with a ^ where a hole would be in it.
const (
	Start     Part = 1 << iota // ^
	Base                       // {base}^
	Authority                  // https://^
	Userinfo                   // https://^@h
	Path                       // /a/^
	Key                        // /a?^
	Value                      // /a?k=^
	Fragment                   // /a#^
	Opaque                     // mailto:^
	Filename                   // filename*=UTF-8''^
	Body                       // ^ of a request body, which may turn out to be a form
	Verbatim                   // in text that an API takes as it is
	Prose                      // see ^
	Lost                       // nothing more can be said
)

// Scheme groups URL schemes by how their parts are read.
type Scheme uint8

// The groups.
const (
	SchemeWeb     Scheme = iota // http and its like, or not known
	SchemeFile                  // file
	SchemeService               // postgres, amqp: a connection string
	SchemeNoPlus                // mailto, otpauth, data: "+" is never a space
	SchemeOther                 // s3, unix: the rest is seldom decoded
)

// Evidence is how sure it is that some text is a URL.
type Evidence uint8

// The levels of evidence.
const (
	NoEvidence Evidence = iota
	Weak                // it starts with a slash, or stands in a sentence
	Sure
)

// State is what is known at one point of a string.
type State struct {
	Parts    Part
	Scheme   Scheme
	Evidence Evidence
	Prev     byte   // the byte before, or Edge, or Varies
	Word     string // the last constant word: a query key, or the name of a route's slot

	Known           bool // an API takes the text as a URL, so nothing ends it
	Embedded        bool // the URL stands inside other text
	Hinted          bool // it starts with a value named like a URL
	HasBase         bool // it starts with a value, which may end inside a query
	Expect          bool // a "key=" here would show that it is a URL
	Loose           bool // the piece before could have moved on to another part
	AfterEscapedKey bool // the text before ends in an escaped "="
	HasHost         bool // a scheme or "//" came before
	IsMongo         bool // its readers take a "+" in the path for a space, and refuse an "@" in a password
	Slashed         bool // in Verbatim: a "/" came before
	Nested          bool // in Verbatim: the text is itself a URL or a query
}

// Part returns the one part the state can be in, or Lost. Start and Base are undecided, and yield to any other.
func (s State) Part() Part {
	parts := s.Parts
	if decided := parts &^ (Start | Base); decided != 0 {
		parts = decided
	} else if parts&Base != 0 {
		return Base
	}
	if bits.OnesCount16(uint16(parts)) != 1 || s.Loose && parts == Path {
		return Lost
	}
	return parts
}

// Join returns the state after branches that end in s and in t.
func (s State) Join(t State) State {
	s.Parts |= t.Parts
	s.Scheme = max(s.Scheme, t.Scheme)
	s.Evidence = max(s.Evidence, t.Evidence)
	if s.Prev != t.Prev {
		// "{base}" or "{base}/" is the idiom that adds a missing slash.
		if s.Parts == Base|Path && (s.Prev == '/' || t.Prev == '/') {
			s.Prev, s.Loose, t.Loose = '/', false, false
		} else {
			s.Prev = Varies
		}
	}
	if s.Word != t.Word {
		s.Word = ""
	}
	s.Known = s.Known || t.Known
	s.Embedded = s.Embedded || t.Embedded
	s.Hinted = s.Hinted || t.Hinted
	s.Expect = s.Expect || t.Expect
	s.HasBase = s.HasBase || t.HasBase
	s.Loose = s.Loose || t.Loose
	s.AfterEscapedKey = s.AfterEscapedKey || t.AfterEscapedKey
	s.HasHost = s.HasHost || t.HasHost
	s.IsMongo = s.IsMongo && t.IsMongo
	s.Slashed = s.Slashed || t.Slashed
	s.Nested = s.Nested || t.Nested
	return s
}

// each applies a transition to every part the state can be in.
func (s State) each(transition func(State) State) State {
	var after State
	for rest := s.Parts; rest != 0; rest &= rest - 1 {
		one := s
		one.Parts = rest & -rest
		if next := transition(one); after.Parts == 0 {
			after = next
		} else {
			after = after.Join(next)
		}
	}
	return after
}

// AfterHole returns the state after h.
func (s State) AfterHole(h *Hole) State {
	return s.each(func(s State) State {
		switch {
		case s.Parts == Verbatim:
			s.Nested = s.Nested || s.Prev == Edge && (h.Hinted || h.Coding == Wire)
		case h.Kind == KindQuery && s.Parts&(Start|Body|Key) != 0:
			if s.Expect {
				s.Evidence = Sure
			}
			s.Parts, s.Expect = Value, true
		case s.Parts == Key && s.Expect && s.Hinted && h.Inner != nil && h.Inner.Sole() != nil && h.Inner.Sole().Kind == KindQuery:
			s.Evidence = Sure // an escaped query
		case s.Parts == Key && s.Expect && h.Coding.IsEscaped() && h.Inner != nil && h.Inner.HasText("=") && h.Inner.HasText("&"):
			s.Evidence = Sure // one that was written out: "?" + escape("a=1&b=2")
		case h.Kind == KindPath && s.Parts&(Start|Base|Authority) != 0:
			s.Parts, s.Hinted = Path, true
		case s.Parts == Start:
			isNamedWhole := s.Hinted && !s.Known // by the function that returns it
			s.Parts, s.HasBase, s.Hinted = Base, true, isNamedWhole || h.Hinted || h.Kind == KindURL || h.Kind == KindTarget
		}
		s.Prev, s.Word = Varies, ""
		s.AfterEscapedKey = h.Coding.IsEscaped() && strings.HasSuffix(h.Sample, "=")
		s.Loose = s.Parts&(Base|Path) != 0 && h.IsOpaque() && h.Kind != KindPath
		return s
	})
}
