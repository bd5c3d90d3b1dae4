package rule

import (
	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/analyzer/internal/tmpl"
)

var missingEncode = &Rule{
	Name:    "missing-encode",
	Summary: "the plain name of a file or an object is put where an encoded one is expected",
	Why: "S3's copy source, WebDAV's `Destination` and `href`, and a link in HTML or Markdown are percent-encoded, and " +
		"nothing encodes them for you. Their reader decodes the name `a%41` to `aA`, and ends it at a `?`. Escaping for " +
		"HTML does not help.\n\n" +
		"By default the name must be joined to its bucket or folder in sight, or be known to be plain: the name of a " +
		"file, or a decoded path. `-strict` adds any text that is not shown to be encoded.",
	Bad: `func copyFrom(r *http.Request, bucket, key string) {
	r.Header.Set("X-Amz-Copy-Source", bucket+"/"+key)
}`,
	Good: `func copyFrom(r *http.Request, bucket, key string) {
	r.Header.Set("X-Amz-Copy-Source", bucket+"/"+url.QueryEscape(key))
}`,
	check: checkMissingEncode,
}

func checkMissingEncode(c *checker) {
	for l, h := range c.holes() {
		if !h.Coding.MayBeRaw() && h.Coding != shape.HTMLEscaped || h.Checked || !h.Bytes.Has('%') {
			continue
		}
		switch isPlain := h.Source == shape.Disk || h.Coding == shape.Decoded && h.Kind == shape.KindPath; {
		case l.Sink.Use == api.Object && (l.Ahead.Next == shape.Edge || l.Ahead.Next == '?') && l.State.Prev != '=':
			// bucket + "/" + key + "?versionId=" + version: only the key is a name.
			c.reportPlainName(l, l.Sink.API, isPlain || l.State.Prev != shape.Edge)
		case startsLink(l) && h.Source == shape.Request && l.Sink.Use != api.Seen && c.at(h.Site).exists():
			// decoded-reuse reports a request's path once, where it is read.
		case startsLink(l) && isPlain:
			// `<a href="` + entry.Name() + `">`
			c.reportPlainName(l, "a link", true)
		}
	}
}

// startsLink matches what follows href=" in a string, and in a template.
func startsLink(l landing) bool {
	_, isAction := l.Sink.Site.(*tmpl.Expr)
	return isIn(l, shape.Start) && (l.State.Embedded || isAction) && l.State.Evidence == shape.Sure
}

func (c *checker) reportPlainName(l landing, where string, isSure bool) {
	h, site := l.Piece.Hole, nearest(l)
	if l.Operand != nil {
		site = c.blameValue(l)
	}
	if site == nil {
		return
	}
	name := c.tellingName(l, site)
	r := c.report(mismatchIf(isSure), site, "%s%s is not percent-encoded for %s, so %s; escape each segment", show(site), origin(h, site), where, witness([]string{"a%41"}, decodePercent))
	r.along(l).signal(evidence.Lost, h.Lost).signal(evidence.Conditional, h.Conditional).signal(evidence.Tested, h.Tested)
	r.signal(evidence.CannotHold, h.Kind == shape.KindPath && c.isOnFixedRoute(h))
	r.signal(evidence.NamedEncoded, h.Coding != shape.HTMLEscaped && c.isNamedAlong(l, evidence.Encoded)).guess(evidence.NamedHarmless, name, evidence.Suggests(name, evidence.Harmless))
}
