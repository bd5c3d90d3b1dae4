package shape

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urllint/urllint/codec"
)

// An Edit is something a program does to text. Edits are data so that one made
// on a parameter can be replayed on each argument.
type Edit struct {
	Verb     Verb
	Old, New string
}

// Verb is the kind of an Edit.
type Verb uint8

// The verbs.
const (
	Replace    Verb = iota // every Old becomes New
	Before                 // the text before the separator Old
	After                  // the text after it
	Piece                  // any piece between separators
	Slice                  // some part of the text
	TrimPrefix             // without a leading Old
	Element                // any element of a list
	Join                   // a list, with New between its elements
	Check                  // unchanged, but it passed a check that may rule out any byte
	Suspect                // unchanged, but it may be ready for a URL
	Rewrite                // changed in a way that is not followed
	Exclude                // unchanged, but it holds no byte of Old
	ProveURL               // unchanged, but it starts with a scheme
	EscapeHTML
	ToSlash
	NameFile // unchanged, but it is the name of a file
)

// maxEdits bounds the edits kept for a slot, which recursion would add to for ever.
const maxEdits = 6

// Apply returns s after the edits.
func (s *Shape) Apply(edits ...Edit) *Shape {
	for _, e := range edits {
		s = s.Bounded().apply(e)
	}
	return s
}

func (s *Shape) apply(e Edit) *Shape {
	switch e.Verb {
	case Element:
		if element := s.element(); element != nil {
			return element
		}
		return Empty
	case Join:
		return s.join(Text(e.New, nil), true)
	case Before, After, Piece, Slice:
		return s.cut(e)
	case TrimPrefix:
		return s.trimPrefix(e)
	case Check, Exclude, ProveURL:
		// A test on URL text says nothing of the values in it.
		if s.HasText("/?&") || e.Verb == ProveURL && s.Bare().Form == FormConcat {
			return s
		}
	case ToSlash:
		s = s.withoutDiskJoins()
	}
	return s.Map(func(leaf *Shape) *Shape {
		switch {
		case leaf.Hole != nil:
			return edited(*leaf.Hole, e)
		case e.Verb == Replace && strings.Contains(leaf.Text, e.Old):
			return Text(strings.ReplaceAll(leaf.Text, e.Old, e.New), leaf.Site)
		}
		return leaf
	})
}

func (s *Shape) withoutDiskJoins() *Shape {
	switch {
	case s.A == nil:
		return s
	case s.Form == FormDiskJoined:
		return Label(FormJoined, s.A.withoutDiskJoins(), s.Site)
	case s.B == nil:
		return s.rebuild(s.A.withoutDiskJoins(), nil)
	}
	return s.rebuild(s.A.withoutDiskJoins(), s.B.withoutDiskJoins())
}

func (s *Shape) trimPrefix(e Edit) *Shape {
	switch {
	case s.Hole != nil:
		return edited(*s.Hole, e)
	case s.A == nil:
		return Text(strings.TrimPrefix(s.Text, e.Old), s.Site)
	case s.Form == FormEither:
		return s.rebuild(s.A.trimPrefix(e), s.B.trimPrefix(e))
	}
	return s.rebuild(s.A.trimPrefix(e), s.B)
}

// edited returns what h becomes.
func edited(h Hole, e Edit) *Shape {
	switch e.Verb {
	case Replace:
		h.replace(e.Old, e.New)
	case Before, After, Piece:
		h.narrow(e)
	case Slice:
		h.Cut = true
	case TrimPrefix:
		h.Cut = true
		if strings.HasSuffix(e.Old, "://") {
			h.proveURL()
		}
		if h.Kind == KindPair && strings.HasSuffix(e.Old, "=") {
			h.Kind = KindValue
		}
		if h.Kind == KindURL && strings.HasPrefix(e.Old, "file:") {
			h.Kind = KindPath
		}
	case NameFile:
		if h.Coding == Unknown {
			h.Coding = Plain
		}
	case ProveURL:
		h.proveURL()
	case Check:
		h.Doubt, h.Checked = true, true
	case Suspect:
		h.Doubt = true
	case Rewrite:
		// It may have been cleaned, or corrected from one escaping to another.
		h.Doubt = h.Doubt || h.Kind == KindText || h.Kind == KindSegment
		if h.Coding.IsEscaped() {
			h.Coding = Escaped
		}
	case Exclude:
		h.Bytes = h.Bytes.Without(e.Old)
	case Join:
		h.Bytes = h.Bytes.With(e.New)
	case EscapeHTML:
		if !h.Coding.IsEncoded() && h.Kind == KindText && h.Bytes.Has('&') {
			h.Coding, h.From, h.Sample = HTMLEscaped, "HTML escaping", ""
		}
	}
	if n := len(h.Edits); h.Slot != 0 && (n == 0 || h.Edits[n-1] != e) {
		h.Edits = append(slices.Clip(h.Edits), e)
		if n == maxEdits {
			h.Slot, h.Edits, h.Doubt = 0, nil, true
		}
	}
	return FromHole(h)
}

func (h *Hole) proveURL() {
	if h.Kind == KindText && !h.Coding.IsEscaped() {
		h.Kind, h.Coding, h.From = KindURL, Wire, ""
	}
}

// replace knows the idioms that correct an escaper, and those that imitate one.
func (h *Hole) replace(old, replacement string) {
	if len(old) == 1 && !h.Bytes.Has(old[0]) {
		return
	}
	if len(old) == 1 {
		h.Bytes = h.Bytes.Without(old)
	}
	h.Bytes = h.Bytes.With(replacement)
	decoded, err := codec.DecodeBytes(replacement, codec.Form)
	escapes := err == nil && decoded == old && replacement != old
	switch {
	case old == "+" && h.Coding == QueryEscaped, old == "+" && h.Coding == PathEscaped && !h.Bytes.Has('&'),
		old == "&" && h.Coding == PathEscaped && !h.Bytes.Has('+'):
		h.Coding = Escaped
	case old == "%" && replacement == "%%":
		h.Doubt = true // made fit for a format
	case h.Coding.IsEncoded():
	case escapes && h.Sample != "":
		h.Doubt = true // base64 and the like, whose few risky bytes are being dealt with
	case escapes:
		h.Coding, h.From = HalfEscaped, fmt.Sprintf("replacing %q with %q", old, replacement)
	default:
		h.Sample = strings.ReplaceAll(h.Sample, old, replacement)
	}
}

// Splice returns s with value, written at site, in place of each placeholder in its constant text.
// A placeholder is opening, or, if closing is not empty, all from opening to the next closing.
func (s *Shape) Splice(opening, closing string, value *Shape, site Site) (spliced *Shape, found bool) {
	spliced = s.Map(func(leaf *Shape) *Shape {
		all, rest := Empty, leaf.Text
		for opening != "" {
			before, inside, isOpen := strings.Cut(rest, opening)
			_, after, isClosed := strings.Cut(inside, closing)
			if !isOpen || !isClosed {
				break
			}
			all, rest, found = Concat(all, Text(before, leaf.Site), Label(FormOperand, value, site)), after, true
		}
		if all == Empty {
			return leaf
		}
		return Concat(all, Text(rest, leaf.Site))
	})
	return spliced, found
}
