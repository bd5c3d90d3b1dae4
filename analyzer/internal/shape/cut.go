package shape

import "strings"

// cut returns the part of s that a Before, After, Piece or Slice edit leaves.
func (s *Shape) cut(e Edit) *Shape {
	switch {
	case s.Hole != nil:
		return edited(*s.Hole, e)
	case s.A == nil:
		return s.cutText(e)
	case s.Form == FormEither:
		return s.rebuild(s.A.cut(e), s.B.cut(e))
	case s.Form == FormJoined || s.Form == FormDiskJoined:
		return s.A.cut(e)
	case s.B == nil && s.Form != FormRepeat:
		return s.rebuild(s.A.cut(e), nil)
	case e.Verb == Before && s.Form == FormConcat:
		if s.A.surelyHas(e.Old) {
			return s.A.cut(e)
		}
		if !s.A.HasText(e.Old) {
			return Concat(s.A, s.B.cut(e))
		}
	case e.Verb == After && s.Form == FormConcat:
		if s.A.surelyHas(e.Old) {
			return Concat(s.A.cut(e), s.B)
		}
		if s.B.surelyHas(e.Old) {
			return s.B.cut(e)
		}
	}
	return Of(Traits{Bytes: s.Bytes(), Lost: true}, nil)
}

func (s *Shape) cutText(e Edit) *Shape {
	before, after, _ := strings.Cut(s.Text, e.Old)
	switch e.Verb {
	case Before:
		return Text(before, s.Site)
	case After:
		return Text(after, s.Site)
	}
	return Of(Traits{Bytes: s.consts, Lost: true}, s.Site)
}

func (s *Shape) surelyHas(text string) bool {
	switch {
	case s.A == nil:
		return strings.Contains(s.Text, text)
	case s.Form == FormEither:
		return s.A.surelyHas(text) && s.B.surelyHas(text)
	}
	return s.Form != FormRepeat && (s.A.surelyHas(text) || s.B != nil && s.B.surelyHas(text))
}

type cutKey struct {
	whole Kind
	sep   string
}

// A cutResult gives the kinds of the text before a separator, after it, and of any piece.
type cutResult [3]Kind

// cuts says what a program that takes URL text apart by hand gets. Any other cut leaves mere text.
var cuts = map[cutKey]cutResult{
	{KindText, "://"}:   {KindText, KindURL, KindText},
	{KindText, "?"}:     {KindText, KindQuery, KindText},
	{KindText, "@"}:     {KindUserinfo, KindText, KindText},
	{KindText, "&"}:     {KindPair, KindText, KindPair},
	{KindURL, "://"}:    {KindText, KindURL, KindText},
	{KindURL, "?"}:      {KindURL, KindQuery, KindText},
	{KindURL, "#"}:      {KindURL, KindText, KindText},
	{KindURL, "@"}:      {KindUserinfo, KindURL, KindText},
	{KindURL, "/"}:      {KindURL, KindTarget, KindText},
	{KindTarget, "?"}:   {KindPath, KindQuery, KindText},
	{KindTarget, "#"}:   {KindTarget, KindText, KindText},
	{KindTarget, "/"}:   {KindSegment, KindTarget, KindSegment},
	{KindUserinfo, ":"}: {KindUserinfo, KindUserinfo, KindUserinfo},
	{KindPath, "?"}:     {KindPath, KindText, KindText},
	{KindPath, "/"}:     {KindSegment, KindPath, KindSegment},
	{KindSegment, "/"}:  {KindSegment, KindSegment, KindSegment},
	{KindQuery, "#"}:    {KindQuery, KindText, KindText},
	{KindQuery, "&"}:    {KindPair, KindQuery, KindPair},
	{KindPair, "="}:     {KindValue, KindValue, KindValue},
	{KindHost, ":"}:     {KindHostname, KindText, KindText},
	{KindObject, "/"}:   {KindObject, KindObject, KindObject},
	{KindDiskPath, "/"}: {KindText, KindDiskPath, KindText},
}

func (h *Hole) narrow(e Edit) {
	whole := h.Kind
	if h.Hinted && whole == KindText && h.Coding == Unknown {
		whole, h.Coding = KindURL, Wire
	}
	h.Cut = true
	h.Kind, h.Sample, h.Hinted = cuts[cutKey{whole, e.Old}][e.Verb-Before], "", false
	if whole == KindText && h.Kind != KindText {
		h.From = "" // the kind is only inferred from the cut
	}
	if e.Verb == After && len(e.Old) > 2 && strings.ContainsAny(e.Old[:1], "?&") && strings.HasSuffix(e.Old, "=") {
		h.Kind, h.Coding = KindValue, Wire // after "?key="
	}
	if len(e.Old) == 1 && e.Verb != After {
		h.Bytes = h.Bytes.Without(e.Old)
	}
	switch {
	case h.Coding == Decoded && e.Old != "/":
		// The pieces of a decoded value may have an encoding of their own.
		h.Coding = Unknown
	case h.Coding == Unknown && (h.Kind == KindURL || h.Kind == KindQuery):
		h.Coding = Wire
	case h.Coding == Wire && h.Kind == KindText:
		h.Coding, h.Lost = Unknown, true
	}
}
