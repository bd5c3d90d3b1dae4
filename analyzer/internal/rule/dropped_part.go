package rule

import (
	"slices"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

var droppedPart = &Rule{
	Name:    "dropped-part",
	Summary: "a URL is rebuilt from some of its parts and loses another",
	Why: "A redirect or a proxy that passes on a request's path alone loses its query. `Path` copied to another URL without " +
		"`RawPath` turns every `%2F` into `/`, which undoes the escaping of whoever made the path.\n\n" +
		"By default the redirect must lead to the same page, on another host or with a slash added, and the copied path must " +
		"be seen to hold escaped text. A redirect to the bare path is taken to drop the query on purpose. `-strict` adds " +
		"redirects to a prefixed or shortened path, other copies of a request's path, and a copy of everything but `User`.",
	Bad: `func upgrade(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, "https://example.com"+r.URL.EscapedPath(), http.StatusFound)
}`,
	Good: `func upgrade(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, "https://example.com"+r.URL.RequestURI(), http.StatusFound)
}`,
	check: checkDroppedPart,
}

const queryIsLost = `%s passes on the path of a request without its query, so "/a?b=1" loses "b"; add RawQuery`

func checkDroppedPart(c *checker) {
	for target := range c.redirects() {
		c.checkPassedOn(target)
	}
	for _, call := range c.apiCalls {
		for _, param := range call.row().Takes {
			// A request with the method of another is a proxy's.
			if param.Use == api.Request && call.arg(param.Index-1).source().is(api.Method) && len(call.fn.WritesTo(api.RawQuery)) == 0 {
				c.checkPassedOn(call.arg(param.Index))
			}
		}
	}
	for _, fn := range c.functions {
		for _, w := range pathWritesAlone(fn) {
			c.checkCopiedPath(fn, w)
		}
		c.checkCopiedWithoutUser(fn)
	}
}

// isRequestPath matches the path of a request, decoded or not.
func (c *checker) isRequestPath(h *shape.Hole) bool {
	return h.Kind == shape.KindPath && h.Inner == nil && (h.Source == shape.Request || h.From == api.EscapedPath && isIncoming(c.at(h.Site).owner()))
}

// checkPassedOn finds a target that ends in the path of a request, or in that and a slash.
func (c *checker) checkPassedOn(target value) {
	if printer := target.source(); printer.is(api.URLPrinter) {
		if path := literalField(printer.owner(), api.PathField); len(target.fn.WritesTo(api.RawQuery)) == 0 && path.text().Find(c.isRequestPath) != nil {
			isWhole := path.text().Sole() != nil && !path.text().Sole().Cut
			c.report(mismatchIf(isWhole && literalField(printer.owner(), api.HostField).exists()), target.site(), queryIsLost, show(target.site()))
		}
		return
	}
	text := target.text()
	if text.HasText("?") || text.Find(ofKind(shape.KindQuery)) != nil || isForEmptyQuery(target) {
		return
	}
	for _, choice := range text.Choices() {
		leaves := slices.Collect(choice.Leaves())
		addsSlash := len(leaves) > 1 && leaves[len(leaves)-1].Text == "/"
		if addsSlash {
			leaves = leaves[:len(leaves)-1]
		}
		path := leaves[len(leaves)-1].Hole
		if path == nil || !c.isRequestPath(path) || !addsSlash && len(leaves) == 1 && !path.Cut {
			continue
		}
		isMoved := !path.Cut && (isAbsolute(choice) || len(leaves) > 1 && leaves[0].Hole != nil && isNamed(leaves[0].Hole.Site, evidence.URL))
		c.report(mismatchIf(addsSlash || isMoved), target.site(), queryIsLost, show(target.site()))
	}
}

func isForEmptyQuery(v value) bool {
	for test := range v.guards() {
		if test.operand(0).source().is(api.RawQuery) {
			return true
		}
	}
	return false
}

// literalField returns what the composite literal that made a URL sets a field to.
func literalField(u value, name string) value {
	if u = u.source(); u.Op == flow.Cell {
		u = u.operand(0).source()
	}
	field := missing
	for ; u.Op == flow.With; u = u.operand(0).source() {
		if row := u.engine.Lookup(u.Object()); row != nil && row.Name == name && !field.exists() {
			field = u.operand(1)
		}
	}
	if u.Op != flow.Zero {
		return missing
	}
	return field
}

func (c *checker) checkCopiedPath(fn *eval.Function, w eval.Write) {
	for h := range w.Text.Holes() {
		from := c.at(h.Site).owner()
		if !isPathField(h) || !from.exists() || from.same(c.written(fn, w)) {
			continue
		}
		parser := from.source()
		hasEscapes := parser.is(api.Parser) && c.escapedInPath(parser) != nil
		if hasEscapes || h.Source == shape.Request {
			c.report(mismatchIf(hasEscapes), w.Store.Syntax, "%s is copied without RawPath, so %s; copy both, or use URL.JoinPath with EscapedPath()", show(h.Site), slashIsLost).
				note(c.escapedInPath(parser), "this is escaped for the path")
		}
	}
}

// escapedInPath returns an escaper whose result lands in the path of what a call parses, or nil.
func (c *checker) escapedInPath(parser value) shape.Site {
	for _, l := range c.bySink[parser.site()] {
		if h := l.Piece.Hole; h.Coding.IsEscaped() && !h.Bytes.Has('/') && isIn(l, shape.Path) {
			return h.Site
		}
	}
	return nil
}

// checkCopiedWithoutUser finds url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path, RawQuery: u.RawQuery}, for a parsed u.
func (c *checker) checkCopiedWithoutUser(fn *eval.Function) {
	for _, w := range fn.Writes {
		host := value{w.Value, fn, c.engine}.source()
		if w.Row.Name != api.HostField || w.Store.Op != flow.With || !host.is(api.HostField) {
			continue
		}
		if u := host.owner(); u.source().is(api.Parser) && u.hasMember(api.RawQuery) && u.hasMember(api.PathField) && !u.hasMember(api.UserField) {
			c.report(evidence.Possible, host.site(), `%s is copied without User, so "//u:p@h" loses its credentials; copy the whole URL`, show(u.site()))
		}
	}
}
