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
	Fix: "Replaces `filepath.Join` with `path.Join` where the result is only used as the path of a URL. Unsafe when it is " +
		"passed to a function, which may also use it as a file name.",
	check: checkURLJoin,
}

func checkURLJoin(c *checker) {
	sent, inPaths := c.joinsInURLs()
	for call := range c.calls(api.PathJoin, api.DiskJoin) {
		if len(call.Args) == 0 {
			continue
		}
		base := c.sources(call.Args[0])
		// Text that is a URL only for some callers may be told apart before it gets here.
		hasScheme := startsWithScheme(c.Value(call.Args[0])) || startsWithScheme(base) && (call.Model() == api.PathJoin || len(base.Choices()) == 1)
		isURL := hasScheme || sent[call.CallExpr] && base.Heads()[0].Hole != nil
		isNamedURL := call.Model() == api.PathJoin && isNamed(hint.IsAbsoluteURL, call.Args[0]) && base.Find(ofKind(shape.KindText)) != nil
		if isURL || isNamedURL {
			c.report(call.CallExpr, `%s cleans a URL, so "https://h/a" becomes "https:/h/a"; use url.JoinPath`, call.Row.Name).strictIf(!isURL)
		} else if landings := inPaths[call.CallExpr]; len(landings) > 0 {
			c.reportDiskJoin(call, landings)
		}
	}
	for l := range c.texts() {
		if strings.HasSuffix(l.Sink.API, "JoinPath") && l.Sink.Use == api.Elements && l.Part() == shape.Path && startsQuery(l) {
			c.report(l.Piece.Site, "%s escapes the query in its elements, so %q is sent as %q; set RawQuery", l.Sink.API, "a?b=1", codec.GoPath.Encode("a?b=1")).along(l)
		}
	}
}

// joinsInURLs returns the calls of path.Join that make a whole URL, and where those of filepath.Join land in a path.
func (c *checker) joinsInURLs() (sent map[shape.Site]bool, inPaths map[shape.Site][]eval.Landing) {
	sent, inPaths = map[shape.Site]bool{}, map[shape.Site][]eval.Landing{}
	type text struct {
		flow   int
		passed shape.Site
	}
	hasJoin := map[text]bool{}
	for _, l := range c.Landings {
		switch site := l.Piece.Site; {
		case l.Piece.Form == shape.FormJoined && l.Part() == shape.Start:
			sent[site] = sent[site] || needsHost(l)
		case l.Piece.Form == shape.FormDiskJoined && c.isURLPath(l) && !hasJoin[text{l.Flow, l.Passed}]:
			hasJoin[text{l.Flow, l.Passed}] = true // the joins inside it are part of the same mistake
			inPaths[site] = append(inPaths[site], l)
		}
	}
	return sent, inPaths
}

// needsHost reports whether a joined path is used as an absolute URL. A request may be made
// for a bare path and be given its host later; one that is sent at once may not.
func needsHost(l eval.Landing) bool {
	base := firstArgument(l.Piece.Site)
	if l.Sink.Use == api.Request {
		return !strings.Contains(l.Sink.API, "NewRequest") || !isNamed(hint.IsPath, base)
	}
	return l.Sink.API == "url.Parse" && l.Passed == nil && isNamed(hint.IsAbsoluteURL, base)
}

func (c *checker) reportDiskJoin(call eval.Call, landings []eval.Landing) {
	first, isOnlyUse := landings[0], c.isOnlyUsedAt(call.CallExpr, landings)
	r := c.report(call.CallExpr, `%s builds the path of a URL, so on Windows "a" and "b" become "a\\b"; use path.Join`, call.Row.Name).along(first)
	r.strictIf(first.Sink.Use == api.Seen && !isOnlyUse)
	if isOnlyUse {
		r.fix("Use path.Join", first.Passed == nil && !first.Sink.Foreign, func(change *edit.Change) { change.Rename(call.CallExpr, "path", "Join") })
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
