package rule

import (
	"slices"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/edit"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/codec"
)

var urlJoin = &Rule{
	Name:    "url-join",
	Summary: "a URL is put together with a function meant for paths",
	Why: "`path.Join`, `Clean` and `Dir` clean `https://` to `https:/`. `filepath.Join` also writes `\\` on Windows. `JoinPath` escapes a `?` " +
		"in its elements, so a query there becomes part of the path. `path.Join` drops a final slash.\n\n" +
		"`-strict` adds `path.Join` on a value of which only the name says that it is a URL, and a final slash that is not an element of its own.",
	Bad: `func docs(page int) string {
	return path.Join("https://example.com/docs", strconv.Itoa(page))
}`,
	Good: `func docs(page int) (string, error) {
	return url.JoinPath("https://example.com/docs", strconv.Itoa(page))
}`,
	Fix:   "Replaces `filepath.Join` with `path.Join` where the result is only used as the path of a URL. It can be safe.",
	check: checkURLJoin,
}

func checkURLJoin(c *checker) {
	sent, inPaths := c.joinsInURLs()
	for join := range c.calls(api.PathJoin, api.DiskJoin) {
		first := join.arg(0).operand(0)
		if !first.exists() {
			continue
		}
		base := first.sources()
		// Text that is a URL only for some callers may be told apart before it gets here.
		hasScheme := startsWithScheme(first.text()) || startsWithScheme(base) && (join.does(api.PathJoin) || len(base.Choices()) == 1)
		isURL := hasScheme || sent[join.site()] && slices.ContainsFunc(base.Heads(), isHole)
		isNamedURL := join.does(api.PathJoin) && first.isNamed(evidence.AbsoluteURL) && base.Find(ofKind(shape.KindText)) != nil
		if isURL || isNamedURL {
			r := c.report(mismatchIf(isURL), join.site(), `%s cleans a URL, so "https://h/a" becomes "https:/h/a"; use url.JoinPath`, join.row().Name)
			// A setting that is a URL or a folder, as the case may be, is a folder where the result is never requested.
			isEither := slices.ContainsFunc(base.Choices(), func(choice *shape.Shape) bool { return choice != shape.Empty && !startsWithScheme(choice) })
			isEither = isEither || join.does(api.DiskJoin) && (len(base.Heads()) > 1 || base.Find(isShared) != nil)
			r.signal(evidence.MaybeNoURL, isEither && c.engine.Fates(join.site())&(api.Sent|api.Parsed) == 0)
			r.signal(evidence.TakenEitherWay, !hasScheme && c.isOpened(join.site()))
		} else if landings := inPaths[join.site()]; len(landings) > 0 {
			c.reportDiskJoin(join, landings[0])
		}
	}
	c.checkFinalSlashes()
	for clean := range c.calls(api.Cleans, api.Parent) {
		whole := clean.arg(0)
		hasScheme := startsWithScheme(whole.text())
		isURL := hasScheme || whole.isNamed(evidence.AbsoluteURL) && c.requestedWhole(whole) != nil
		if isURL && (clean.reaches(takesURL) || hasScheme && c.engine.Fates(whole.source().site())&(api.Sent|api.Parsed) != 0) {
			c.report(evidence.Mismatch, clean.site(), `%s cleans a URL, so "https://h/a" becomes "https:/h/a"; apply it to the path alone`, clean.row().Name)
		}
	}
	for l := range c.texts() {
		if api.JoinsElements(l.Sink.API) && l.Sink.Use == api.Elements && l.Part() == shape.Path && startsQuery(l) {
			c.report(evidence.Mismatch, l.Piece.Site, "%s escapes the query in its elements, so %q is sent as %q; set RawQuery", l.Sink.API, "a?b=1", codec.GoPath.Encode("a?b=1")).along(l)
		}
	}
}

// isOpened reports whether the path that is joined at a site is the name of a file too. Then a test chooses between the two uses.
func (c *checker) isOpened(join shape.Site) bool {
	return slices.ContainsFunc(c.engine.Landings(), func(l landing) bool { return l.Sink.Use == api.Literal && l.Piece.Site == join })
}

// checkFinalSlashes finds path.Join(base, "/token/") as the end of a URL's path.
func (c *checker) checkFinalSlashes() {
	for _, l := range c.engine.Landings() {
		isPath := l.Sink.Use == api.Path || isIn(l, shape.Path) && l.State.Evidence == shape.Sure
		if l.Piece.Form != shape.FormJoined || !isPath || l.Sink.Shared || l.Ahead.Next != shape.Edge && l.Ahead.Next != '?' {
			continue
		}
		join := c.at(l.Piece.Site)
		if !join.does(api.PathJoin) || len(join.arg(0).Args) < 2 {
			continue
		}
		last := join.arg(0).operand(len(join.arg(0).Args) - 1)
		for _, choice := range last.sources().Choices() {
			// Most servers take a route either way, but a slash that is an element of its own is asked for.
			if leaves := slices.Collect(choice.Leaves()); strings.HasSuffix(leaves[len(leaves)-1].Text, "/") {
				c.report(mismatchIf(last.Op == flow.Const && last.constant() == "/"), join.site(), `%s drops a final slash, so "/a/" becomes "/a"; use URL.JoinPath, which keeps it`, join.row().Name).
					along(l).note(leaves[len(leaves)-1].Site, "this ends in a slash").signal(evidence.Handled, last.isUsedBy(looksAtEnd))
			}
		}
	}
}

// looksAtEnd matches strings.HasSuffix(s, "/") and s[len(s)-1].
func looksAtEnd(user value) bool { return user.does(api.HasSuffix) || user.Op == flow.Element }

// joinsInURLs returns the calls of path.Join that make a whole URL, and where those of filepath.Join land in a path.
func (c *checker) joinsInURLs() (sent map[shape.Site]bool, inPaths map[shape.Site][]landing) {
	sent, inPaths = map[shape.Site]bool{}, map[shape.Site][]landing{}
	type text struct {
		flow   int
		passed shape.Site
	}
	hasJoin := map[text]bool{}
	for _, l := range c.engine.Landings() {
		switch site := l.Piece.Site; {
		case l.Piece.Form == shape.FormJoined && l.Part() == shape.Start:
			sent[site] = sent[site] || c.needsHost(l)
		case l.Piece.Form == shape.FormDiskJoined && isURLPath(l) && !hasJoin[text{l.Flow, l.Passed}]:
			hasJoin[text{l.Flow, l.Passed}] = true // the joins inside it are part of the same mistake
			inPaths[site] = append(inPaths[site], l)
		}
	}
	return sent, inPaths
}

// needsHost reports whether a joined path is used as an absolute URL. A request may be made
// for a bare path and be given its host later; one that is sent at once may not.
func (c *checker) needsHost(l landing) bool {
	base := c.at(l.Piece.Site).arg(0).operand(0)
	if l.Sink.Use == api.Request {
		return !api.OnlyMakesRequest(l.Sink.API) || !base.isNamed(evidence.Path)
	}
	return l.Sink.API == api.Parser && l.Passed == nil && base.isNamed(evidence.AbsoluteURL)
}

func (c *checker) reportDiskJoin(join value, l landing) {
	r := c.report(evidence.Mismatch, join.site(), `%s builds the path of a URL, so on Windows "a" and "b" become "a\\b"; use path.Join`, join.row().Name).along(l)
	hasOtherUses := c.engine.Fates(join.site())&(api.Compared|api.Bare) != 0 || len(join.users()) > 1
	r.signal(evidence.MaybeNoURL, l.Sink.Use == api.Seen && !l.Sink.Foreign && hasOtherUses)
	// The whole of it is a file's name, for a function that takes a file or a URL.
	r.signal(evidence.TakenEitherWay, l.Part() == shape.Start && c.engine.Fates(join.site())&api.Compared != 0)
	// if runtime.GOOS == "windows" { path = filepath.ToSlash(path) }
	r.signal(evidence.Handled, c.isUsedAlong(l, func(user value) bool { return user.does(api.ToSlash) }))
	if !hasOtherUses {
		r.fix(offer{title: "Use path.Join", text: join.call(), change: func(change *edit.Change) { change.Rename(join.call(), "path", "Join") }})
	}
}

// isURLPath leaves out what may be a disk path on purpose: a file: URL, or text that is only parsed.
func isURLPath(l landing) bool {
	switch {
	case l.State.Scheme != shape.SchemeWeb || l.Sink.Shared && l.Sink.Use != api.Request:
		return false
	case l.Sink.Use == api.Path:
		return !l.Sink.Foreign
	}
	return l.State.Evidence == shape.Sure && (isIn(l, shape.Path) || l.Sink.Use == api.Request && isIn(l, shape.Start|shape.Base|shape.Authority))
}

func startsQuery(l landing) bool {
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

func isShared(h *shape.Hole) bool { return h.Shared }

func isHole(s *shape.Shape) bool { return s.Hole != nil }
