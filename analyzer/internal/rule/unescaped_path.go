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
	unfixed := map[int]bool{} // flows with text that no fix will reach
	for l, text := range c.texts() {
		for i, state := range l.State.Scan(text) {
			unfixed[l.Flow] = unfixed[l.Flow] || state.Parts == shape.Path && !shape.URLBytes.Has(text[i])
		}
	}
	type candidate struct {
		eval.Landing
		*report
		site ast.Expr
	}
	var candidates []candidate
	for l, h := range c.holesIn(shape.Path) {
		site := c.blameValue(l)
		if site == nil || !isUnescapedSegment(l, h, site) {
			continue
		}
		result := witness(samplesOf(h, "?#"), readPath)
		if l.Sink.Use == api.Elements {
			result = witness(samplesOf(h, ""), decodePercent)
			if h.Bytes.Has('%') {
				result = witness([]string{"a%41"}, decodePercent)
			}
		}
		if result == "" && strings.Contains(h.Sample, "/") {
			result = fmt.Sprintf("%q becomes more than one segment", h.Sample)
		}
		if result == "" {
			continue
		}
		hasEvidence := h.Coding.IsRaw() && !l.Sink.Stored && h.Kind != shape.KindDiskPath
		if habits[l.State.Word].expects(site) || c.Prepared(l.Operand) == eval.Escaped {
			hasEvidence = hasEvidence || !c.isLikelyToken(l, site)
		}
		r := c.report(site, "%s%s is in a path unescaped, so %s; use url.PathEscape", show(site), origin(h, site), result).along(l)
		// Where only the name of a base says that this is a URL, it may as well be a key.
		r.strictIf(!hasEvidence || l.Sink.Use == api.Seen && l.State.Hinted || l.State.Scheme == shape.SchemeOther)
		candidates = append(candidates, candidate{l, r, site})
	}
	hasStrict := map[int]bool{}
	for _, found := range candidates {
		hasStrict[found.Flow] = hasStrict[found.Flow] || found.Strict
	}
	for _, found := range candidates {
		if !unfixed[found.Flow] && (found.Strict || !hasStrict[found.Flow]) && found.Piece.Hole.Kind == shape.KindText && !c.mentions(found.site, modelled(api.ToSlash)) &&
			found.site == found.Operand && !isNamed(hint.HasSlashes, found.site, found.Passed) {
			c.offerWrap(found.report, found.site, forPath, false)
		}
	}
	c.checkFileURLs()
	c.checkFileNames()
}

func isUnescapedSegment(l eval.Landing, h *shape.Hole, site ast.Expr) bool {
	switch {
	case h.Doubt || h.Hinted || l.State.Evidence != shape.Sure || l.State.Scheme == shape.SchemeFile:
		return false
	case h.Kind != shape.KindText && h.Kind != shape.KindDiskPath || h.Coding != shape.Unknown && !h.Coding.IsRaw():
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
		if site != nil && l.State.Prev == '\'' && !h.Doubt && h.Bytes.Has('%') && (h.Coding == shape.Unknown || h.Coding.IsRaw()) {
			c.report(site, "%s is in a filename* parameter unescaped, so %s; use mime.FormatMediaType", show(site), witness([]string{"a%41"}, decodePercent)).along(l)
		}
	}
}
