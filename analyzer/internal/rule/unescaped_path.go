package rule

import (
	"fmt"
	"go/ast"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/hint"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

var unescapedPath = &Rule{
	Name:    "unescaped-path",
	Summary: "text is joined into a path without escaping",
	Why: "In a path, `?` and `#` end it, `/` adds a segment and `%` starts an escape. `JoinPath` takes escaped elements " +
		"too.\n\n" +
		"Most path values are harmless identifiers, so by default a finding needs evidence: the value is request data, " +
		"standard base64, a file name, a disk path in a `file:` URL or the value of a `filename*=` parameter, or the " +
		"package escapes the same slot of a route elsewhere. `-strict` reports any unknown text.",
	Bad: `func proxy(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, "/users/"+r.FormValue("name"), http.StatusFound)
}`,
	Good: `func proxy(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, "/users/"+url.PathEscape(r.FormValue("name")), http.StatusFound)
}`,
	Fix: "Wraps the value in `url.PathEscape`. Unsafe, since the value may hold a deliberate `/`. There is none unless the " +
		"rest of the path is valid too: one unescaped byte makes Go encode the path afresh, which turns `%2F` into `/`.",
	check: checkUnescapedPath,
}

func checkUnescapedPath(c *checker) {
	habits := c.routeHabits()
	var found []segment
	for l, h := range c.holesIn(shape.Path) {
		site := c.blameValue(l)
		if site == nil || !isUnescapedSegment(l, h, site) {
			continue
		}
		result := pathWitness(l, h)
		if result == "" {
			continue
		}
		isFreeText := h.Coding.IsRaw() && !l.Sink.Stored && h.Kind != shape.KindDiskPath
		isEscapedElsewhere := (habits[l.State.Word].expects(site) || c.Prepared(l.Operand) == eval.Escaped) && !c.isLikelyToken(l, site)
		// Where only the name of a base says that this is a URL, it may as well be a key.
		mayBeKey := l.Sink.Use == api.Seen && l.State.Hinted || l.State.Scheme == shape.SchemeOther
		r := c.report(site, "%s%s is in a path unescaped, so %s; use url.PathEscape", show(site), origin(h, site), result).along(l)
		found = append(found, segment{l, r.strictIf(!isFreeText && !isEscapedElsewhere || mayBeKey), site})
	}
	c.offerSegmentWraps(found)
	c.checkFileURLs()
	c.checkFileNames()
}

// A segment is a reported value of a path.
type segment struct {
	eval.Landing
	*report
	site ast.Expr
}

func pathWitness(l eval.Landing, h *shape.Hole) string {
	if l.Sink.Use == api.Elements && h.Bytes.Has('%') {
		return witness([]string{"a%41"}, decodePercent) // JoinPath escapes "?" and "#" itself
	}
	if strings.Contains(h.Sample, "/") && !strings.ContainsAny(h.Sample, "?#") {
		return fmt.Sprintf("%q becomes more than one segment", h.Sample)
	}
	if l.Sink.Use == api.Elements {
		return ""
	}
	return witness(samplesOf(h, "?#"), readPath)
}

// offerSegmentWraps offers a fix only where the whole path will be valid afterwards.
func (c *checker) offerSegmentWraps(found []segment) {
	hasRawText, hasStrict := map[int]bool{}, map[int]bool{}
	for l, text := range c.texts() {
		for i, state := range l.State.Scan(text) {
			hasRawText[l.Flow] = hasRawText[l.Flow] || state.Parts == shape.Path && !shape.URLBytes.Has(text[i])
		}
	}
	for _, s := range found {
		hasStrict[s.Flow] = hasStrict[s.Flow] || s.Strict
	}
	for _, s := range found {
		isOneSegment := s.Piece.Hole.Kind == shape.KindText && !c.mentions(s.site, modelled(api.ToSlash)) && !isNamed(hint.HasSlashes, s.site, s.Passed)
		if isOneSegment && s.site == s.Operand && !hasRawText[s.Flow] && (s.Strict || !hasStrict[s.Flow]) {
			c.offerWrap(s.report, s.site, forPath, false)
		}
	}
}

func isUnescapedSegment(l eval.Landing, h *shape.Hole, site ast.Expr) bool {
	switch {
	case h.Doubt || h.Hinted || l.State.Evidence != shape.Sure || l.State.Scheme == shape.SchemeFile:
		return false
	case h.Kind != shape.KindText && h.Kind != shape.KindDiskPath || !h.Coding.MayBeRaw():
		return false
	}
	return strings.IndexByte("/.-_:@", l.State.Prev) >= 0 && (h.Coding.IsRaw() || !isNamed(hint.IsRoute, site, l.Passed))
}

func (c *checker) checkFileURLs() {
	for _, l := range c.Landings {
		h, site := l.Piece.Hole, c.blameValue(l)
		if l.Piece.Form == shape.FormDiskJoined {
			site, _ = l.Piece.Site.(ast.Expr)
		}
		if l.State.Scheme != shape.SchemeFile || !isIn(l, shape.Authority|shape.Path) || site == nil {
			continue
		}
		isDiskPath := l.Piece.Form == shape.FormDiskJoined || h != nil && h.Kind == shape.KindDiskPath
		if isDiskPath || h != nil && h.Coding == shape.Unknown && !h.Doubt {
			c.report(site, `%s is in a file: URL unescaped, so %s; use url.URL{Scheme: "file", Path: ...}`, show(site), witness([]string{"a#b"}, readPath)).
				along(l).strictIf(!isDiskPath || l.Sink.Use == api.Seen)
		}
	}
}

func (c *checker) checkFileNames() {
	for l, h := range c.holesIn(shape.Filename) {
		site := c.blameValue(l)
		if site != nil && l.State.Prev == '\'' && !h.Doubt && h.Bytes.Has('%') && h.Coding.MayBeRaw() {
			c.report(site, "%s is in a filename* parameter unescaped, so %s; use mime.FormatMediaType", show(site), witness([]string{"a%41"}, decodePercent)).along(l)
		}
	}
}
