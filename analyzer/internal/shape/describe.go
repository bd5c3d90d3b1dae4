package shape

import (
	"fmt"
	"strconv"
	"strings"
)

// Describe returns s as a short expression, such as "/a/"+url.PathEscape(name). slot names the slots.
func (s *Shape) Describe(slot func(int) string) string {
	switch s = s.Bounded(); s.Form {
	case FormText:
		return strconv.Quote(s.Text)
	case FormHole:
		return s.Hole.describe(slot)
	case FormConcat:
		return s.A.Describe(slot) + "+" + s.B.Describe(slot)
	case FormEither:
		return "(" + s.A.Describe(slot) + " or " + s.B.Describe(slot) + ")"
	case FormRepeat:
		return "(" + s.A.Describe(slot) + ")*"
	case FormItem:
		return "[" + s.A.Describe(slot) + "]"
	}
	return s.A.Describe(slot)
}

func (h *Hole) describe(slot func(int) string) string {
	text := "text"
	switch {
	case h.Template != nil:
		text = fmt.Sprintf("fill(%s, %s)", h.Template.Pattern.Describe(slot), h.Template.Args.Describe(slot))
	case h.Slot != 0:
		text = slot(h.Slot)
	case h.Inner != nil:
		text = h.From + "(" + h.Inner.Describe(slot) + ")"
	case h.Lost:
		text = "lost"
	case h.From != "":
		text = h.From
	case !h.Bytes.HasAny(" %&+/?#"):
		text = "harmless"
	}
	for _, e := range h.Edits {
		text += "." + e.String()
	}
	return text
}

var verbNames = [...]string{
	Replace: "replace", Before: "before", After: "after", Piece: "piece", Slice: "slice", TrimPrefix: "trimPrefix",
	Element: "element", Join: "join", Check: "checked", Test: "tested", Restrict: "only", Lose: "lost", Branch: "orEscaped",
	Share: "shared", FormatTime: "format", Rewrite: "rewritten", Exclude: "without", ProveURL: "absolute",
	EscapeHTML: "html", ToSlash: "toSlash", NameFile: "fileName",
}

func (e Edit) String() string {
	var operands []string
	for _, text := range []string{e.Old, e.New} {
		if text != "" {
			operands = append(operands, strconv.Quote(text))
		}
	}
	return verbNames[e.Verb] + "(" + strings.Join(operands, ", ") + ")"
}

var partNames = map[Part]string{
	Start: "start", Base: "start", Authority: "host", Userinfo: "userinfo", Path: "path", Key: "query key", Value: "query value",
	Fragment: "fragment", Opaque: "body", Filename: "file name", Body: "request body", Verbatim: "text",
}

func (p Part) String() string {
	if name, ok := partNames[p]; ok {
		return name
	}
	return "unknown"
}
