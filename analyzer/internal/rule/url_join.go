package rule

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/edit"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/hint"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/codec"
)

var urlJoin = &Rule{
	Name:    "url-join",
	Summary: "a URL is put together with a function meant for paths",
	Why: "`path.Join` cleans `https://` to `https:/`. `filepath.Join` also writes `\\` on Windows. `JoinPath` escapes a `?` " +
		"in its elements, so a query there becomes part of the path.\n\n" +
		"`-strict` adds `path.Join` on a value of which only the name says that it is a URL.",
	Bad: `func docs(page int) string {
	return path.Join("https://example.com/docs", strconv.Itoa(page))
}`,
	Good: `func docs(page int) (string, error) {
	return url.JoinPath("https://example.com/docs", strconv.Itoa(page))
}`,
	Fix:   "Replaces `filepath.Join` with `path.Join` where the result is only used as the path of a URL. Safe.",
	check: checkURLJoin,
}

func checkURLJoin(c *checker) {
	sent := map[shape.Site]bool{}
	type joinedText struct {
		flow   int
		passed shape.Site
	}
	joined := map[joinedText]bool{}
	byJoin := map[shape.Site][]eval.Landing{}
	for _, l := range c.Landings {
		switch {
		case l.Piece.Form == shape.FormJoined && l.Sink.Use == api.Request && l.Part() == shape.Start:
			// A request may be made for a bare path and be given its host later; one that is sent at once may not.
			sent[l.Piece.Site] = sent[l.Piece.Site] || !strings.Contains(l.Sink.API, "NewRequest") || !isNamed(hint.IsPath, firstArgument(l.Piece.Site))
		case l.Piece.Form == shape.FormJoined && l.Sink.API == "url.Parse" && l.Passed == nil && l.Part() == shape.Start:
			sent[l.Piece.Site] = sent[l.Piece.Site] || isNamed(hint.IsAbsoluteURL, firstArgument(l.Piece.Site))
		case l.Piece.Form == shape.FormDiskJoined && c.isURLPath(l) && !joined[joinedText{l.Flow, l.Passed}]:
			joined[joinedText{l.Flow, l.Passed}] = true // the joins inside it are part of the same mistake
			byJoin[l.Piece.Site] = append(byJoin[l.Piece.Site], l)
		case l.Sink.Use == api.Elements && strings.HasSuffix(l.Sink.API, "JoinPath") && l.Part() == shape.Path && startsQuery(l):
			c.report(l.Piece.Site, "%s escapes the query in its elements, so %q is sent as %q; set RawQuery", l.Sink.API, "a?b=1", codec.GoPath.Encode("a?b=1")).along(l)
		}
	}
	for call := range c.calls(api.PathJoin, api.DiskJoin) {
		if len(call.Args) == 0 {
			continue
		}
		base := c.sources(call.Args[0])
		isNamedURL := hint.IsAbsoluteURL(hint.Name(call.Args[0])) && base.Find(func(h *shape.Hole) bool { return h.Kind == shape.KindText }) != nil
		// Text that is a URL only for some callers may be told apart before it gets here.
		hasScheme := startsWithScheme(c.Value(call.Args[0])) || startsWithScheme(base) && (call.Model() == api.PathJoin || len(base.Choices()) == 1)
		if isURL := hasScheme || sent[call.CallExpr] && base.Heads()[0].Hole != nil; isURL || isNamedURL && call.Model() == api.PathJoin {
			c.report(call.CallExpr, `%s cleans a URL, so "https://h/a" becomes "https:/h/a"; use url.JoinPath`, call.Row.Name).strictIf(!isURL)
		} else if landings := byJoin[call.CallExpr]; len(landings) > 0 {
			r := c.report(call.CallExpr, `%s builds the path of a URL, so on Windows "a" and "b" become "a\\b"; use path.Join`, call.Row.Name).along(landings[0])
			r.strictIf(landings[0].Sink.Use == api.Seen && !c.isOnlyUsedAt(call.CallExpr, landings))
			if c.isOnlyUsedAt(call.CallExpr, landings) {
				r.fix("Use path.Join", true, func(change *edit.Change) { change.Rename(call.CallExpr, "path", "Join") })
			}
		}
	}
}

// isURLPath leaves out what may be a disk path on purpose: a file: URL, or text that is only parsed.
func (c *checker) isURLPath(l eval.Landing) bool {
	if l.Sink.Stored && l.Sink.Use != api.Request {
		return false
	}
	if l.Sink.Use == api.Path {
		return !c.spells(l.Sink.Site, "file", "unix") && !l.Sink.Foreign
	}
	return l.State.Scheme == shape.SchemeWeb && l.State.Evidence == shape.Sure && (isIn(l, shape.Path) || l.Sink.Use == api.Request && isIn(l, shape.Start|shape.Base|shape.Authority))
}

func startsQuery(l eval.Landing) bool {
	_, query, found := strings.Cut(l.Piece.Text, "?")
	return found && (strings.Contains(query, "=") || query == "" && l.Ahead.Next != shape.Edge)
}

// startsWithScheme reports whether some value of s is known to start with "scheme://".
func startsWithScheme(s *shape.Shape) bool {
	return slices.ContainsFunc(s.Choices(), func(choice *shape.Shape) bool {
		if h := choice.Sole(); h != nil {
			return h.Kind == shape.KindURL && h.From != "" && !h.Cut
		}
		for leaf := range choice.Leaves() {
			if leaf.Hole == nil {
				return strings.Contains(leaf.Text, "://") && !strings.Contains(leaf.Text, " ")
			}
		}
		return false
	})
}

func firstArgument(site shape.Site) shape.Site {
	if call, ok := site.(*ast.CallExpr); ok && len(call.Args) > 0 {
		return call.Args[0]
	}
	return nil
}
