package rule

import (
	"net/http"
	"slices"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

var urlReference = &Rule{
	Name:    "url-reference",
	Summary: "a relative reference is taken for something that it is not",
	Why: "A reference that starts with `/` replaces the whole path of its base, so a server that is mounted under `/api` " +
		"is missed, and any other replaces a last segment that has no slash after it. A `Location` header may be relative, and must be resolved before it is requested; `Response.Location` " +
		"does that. And `url.Parse` reads the `localhost` of `localhost:8080` as a scheme, so an empty `Scheme` is no test " +
		"for a missing one. Nor is a leading `http`, which also starts host names.\n\n" +
		"By default the base must be seen to have a path, or to come only from outside, and the `Location` must be " +
		"the target of an upload. `-strict` adds bases whose default has no path, and any request for a `Location`.",
	Bad: `func upload(created *http.Response, data io.Reader) (*http.Request, error) {
	return http.NewRequest(http.MethodPut, created.Header.Get("Location"), data)
}`,
	Good: `func upload(created *http.Response, data io.Reader) (*http.Request, error) {
	place, err := created.Location()
	if err != nil {
		return nil, err
	}
	return http.NewRequest(http.MethodPut, place.String(), data)
}`,
	check: checkURLReference,
}

func checkURLReference(c *checker) {
	for call := range c.calls(api.ParsesURL) {
		if call.is(api.RefParser, api.Resolver) {
			ref := referenceOf(call)
			c.checkLastSegment(call, ref)
			c.checkRooted(call, ref)
		} else {
			c.checkSchemeless(call)
			c.checkParsedHost(call)
		}
	}
	for test := range c.calls(api.HasPrefix) {
		c.checkSchemePrefix(test)
	}
	for l, h := range c.holesIn(shape.Start) {
		if h.From == api.LocationHeader && l.Sink.Use == api.Request && !h.Cut {
			// A redirect that is followed by hand mostly leads to another host. Protocols for uploads name a place on the same one.
			request := c.at(l.Sink.Site)
			c.report(mismatchIf(request.hasConstant(http.MethodPut, http.MethodPatch)), h.Site, `%s is requested unresolved, so a relative "/next" has no host; use Response.Location`, h.From).
				along(l).signal(evidence.Handled, c.isToldApart(h))
		}
	}
}

// referenceOf returns the text that a call resolves against its base.
func referenceOf(resolve value) value {
	switch ref := resolve.arg(0); {
	case resolve.is(api.RefParser):
		return ref
	case ref.source().is(api.Parser) && !ref.hasMember(api.PathField):
		return ref.source().arg(0)
	default:
		return literalField(ref, api.PathField)
	}
}

// isToldApart reports whether the code looks at the start of a reference, parses it, or also puts it after a base.
func (c *checker) isToldApart(h *shape.Hole) bool {
	isResolved := func(l landing) bool {
		return l.Sink.Use == api.URL || l.Sink.Use.IsURLText() && l.Part() != shape.Start
	}
	return slices.ContainsFunc(c.bySource[h.Site], isResolved) || c.at(h.Site).reaches(func(user value) bool {
		return user.does(api.HasPrefix, api.Contains) || user.Op == flow.Element
	})
}

// checkRooted finds "/route" resolved against a base that the program is configured with.
func (c *checker) checkRooted(resolve, ref value) {
	heads := ref.sources().Heads()
	isAstray := func(head *shape.Shape) bool { return isRooted(head) && !api.IsAtRoot(head.Text) }
	if !slices.ContainsFunc(heads, isAstray) || resolve.owner().hasMember(api.PathField) || ref.source().does(api.TrimPrefix) {
		return
	}
	var mount string
	var hasDefault, isKnown bool
	for _, parser := range c.parsersOf(resolve.owner()) {
		for _, choice := range parser.arg(0).sources().Choices() {
			text, isConstant := choice.Constant()
			mount = max(mount, mountOf(choice))
			hasDefault, isKnown = hasDefault || text != "", isKnown || !isConstant
		}
	}
	// "/api/v2/users" against "https://h/api/v2/" loses nothing.
	i := slices.IndexFunc(heads, func(head *shape.Shape) bool {
		return isAstray(head) && (mount == "" || !strings.HasPrefix(head.Text+"/", mount+"/"))
	})
	if hasPath := mount != ""; i >= 0 && (hasPath || isKnown) {
		// Among relative references, a rooted one may be there to leave the base's path.
		isMixed := slices.ContainsFunc(heads, func(head *shape.Shape) bool { return head.Text != "" && head.Text[0] != '/' })
		c.report(mismatchIf(hasPath || !hasDefault), resolve.site(), `%s gets a reference that starts with "/", so "/a" against "https://h/api/" gives "https://h/a"; use URL.JoinPath`, resolve.row().Name).
			note(heads[i].Site, "the reference starts here").signal(evidence.Meant, isMixed || resolve.owner().source().Op != flow.Field)
	}
}

// mountOf returns the constant text of a URL's path, without a final slash, or "".
func mountOf(u *shape.Shape) string {
	var text strings.Builder
	for leaf := range u.Leaves() {
		text.WriteString(leaf.Text)
	}
	_, rest, _ := strings.Cut(text.String(), "://")
	if start := strings.IndexByte(rest, '/'); start >= 0 {
		return strings.TrimSuffix(rest[start:], "/")
	}
	return ""
}

// checkLastSegment finds "users" resolved against a constant "https://h/api/v1", which takes the place of "v1".
func (c *checker) checkLastSegment(resolve, ref value) {
	parser := resolve.owner().source()
	_, base, _ := strings.Cut(parser.arg(0).constant(), "://")
	_, folder, hasPath := strings.Cut(base, "/")
	if !parser.is(api.Parser) || !hasPath || folder == "" || strings.HasSuffix(folder, "/") || strings.ContainsAny(folder, ".?#") || parser.hasMember(api.PathField) {
		return
	}
	if head := ref.text().Heads()[0].Text; head != "" && !strings.ContainsAny(head[:1], "/.?#") && !strings.Contains(head, ":") {
		c.report(evidence.Mismatch, resolve.site(), `%s has a base without a final slash, so "a" against "https://h/api" gives "https://h/a"; use URL.JoinPath`, resolve.row().Name)
	}
}

// parsersOf returns the calls that make a URL, or that make what is stored in the field that it is read from.
func (c *checker) parsersOf(u value) []value {
	if u = u.source(); u.Op != flow.Field {
		return slices.DeleteFunc([]value{u}, func(v value) bool { return !v.is(api.Parser) })
	}
	var all []value
	for parser := range c.calls(api.ParsesURL) {
		isStored := func(store value) bool { return store.storedField() == u.Object() }
		if !parser.owner().exists() && parser.isUsedBy(isStored) {
			all = append(all, parser)
		}
	}
	return all
}
