package rule

import (
	"go/ast"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// This is the part of unescaped-path that finds the names of files in file: URLs and in headers.

func (c *checker) checkFileURLs() {
	for _, l := range c.engine.Landings() {
		if l.State.Scheme != shape.SchemeFile || !isIn(l, shape.Authority|shape.Path) {
			continue
		}
		h, site := l.Piece.Hole, c.blameValue(l)
		if l.Piece.Form == shape.FormDiskJoined {
			// Its separators do not make it prepared text. Where the URL is made elsewhere, the join stands for all its uses.
			if site, _ = l.Operand.(ast.Expr); site == nil {
				site, _ = l.Piece.Site.(ast.Expr)
			}
		}
		if h != nil && c.at(l.Operand).isUsedBy(isInDiskJoin) {
			continue // the join stands for its elements
		}
		isDiskPath := l.Piece.Form == shape.FormDiskJoined || h != nil && h.Kind == shape.KindDiskPath
		if site != nil && (isDiskPath || h != nil && h.Coding == shape.Unknown && !h.Checked) && !isEscapedByHand(l.Piece) {
			remedy := `url.URL{Scheme: "file", Path: ...}`
			if l.State.Prev == ':' {
				remedy = forSegments.title // URL.String would take the first folder of a relative path for the host
			}
			r := c.report(mismatchIf(isDiskPath), site, `%s is in a file: URL unescaped, so %s; use %s`, show(site), witness([]string{"a#b"}, readPath), remedy)
			// "file:" + path + "?mode=ro" is how SQLite is opened.
			isForURL := l.Ahead.Next == '?' || c.isMadeAsURI(l)
			r.signal(evidence.NamedForTheMistake, !isDiskPath && !l.Sink.Foreign && isForURL && isNamed(site, evidence.Path))
			r.along(l).signal(evidence.MaybeNoURL, l.Sink.Use == api.Seen && !isForURL).covers = l.Piece.Form == shape.FormDiskJoined
		}
	}
}

// isEscapedByHand matches SQLite's own recipe, which replaces "%", "?" and "#".
func isEscapedByHand(path *shape.Shape) bool {
	return path.Find(func(h *shape.Hole) bool { return h.Coding == shape.HalfEscaped }) != nil && !path.Bytes().HasAny("?#")
}

func (c *checker) checkFileNames() {
	for l, h := range c.holesIn(shape.Filename) {
		if site := c.blameValue(l); site != nil && l.State.Prev == '\'' && !h.Checked && h.Bytes.Has('%') && h.Coding.MayBeRaw() {
			c.report(evidence.Mismatch, site, "%s is in a filename* parameter unescaped, so %s; use mime.FormatMediaType", show(site), witness([]string{"a%41"}, decodePercent)).
				along(l).signal(evidence.Lost, h.Lost)
		}
	}
}

// isMadeAsURI reports whether the text of a landing is stored or returned under the name of a URI.
func (c *checker) isMadeAsURI(l landing) bool {
	isURIField := func(store value) bool {
		return store.storedField() != nil && evidence.Suggests(store.storedField().Name(), evidence.URI)
	}
	return c.isInFunctionNamed(l.Operand, evidence.URI) || c.at(l.Sink.Site).isUsedBy(isURIField)
}
