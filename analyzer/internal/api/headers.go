package api

import (
	"strings"

	"github.com/urllint/urllint/analyzer/internal/shape"
)

// How messages name the headers that rules single out.
const (
	OriginHeader   = "the Origin header"
	LocationHeader = "the Location header"
	LinkHeader     = "the Link header"
)

const copySource = "X-Amz-Copy-Source"

// headers holds the headers that are percent-encoded, by their canonical names.
var headers = map[string]shape.Traits{
	"Location":         wholeURL,
	"Content-Location": wholeURL,
	"Destination":      wholeURL,
	"Referer":          wholeURL,
	"Origin":           wholeURL,
	"Hx-Redirect":      wholeURL,

	copySource:           text(shape.KindObject, shape.Wire),
	"X-Audit-Log-Reason": text(shape.KindSegment, shape.Wire),
	"X-Forwarded-Uri":    text(shape.KindTarget, shape.Wire),
	"X-Original-Uri":     text(shape.KindTarget, shape.Wire),

	"Link": mixed, // URLs, among other text
}

// HeaderTraits returns what reading a header gives, if it is in the table. name is in canonical form.
func HeaderTraits(name string) (shape.Traits, bool) {
	traits, ok := headers[name]
	if ok {
		traits.From = HeaderName(name)
	}
	return fromClient(traits), ok
}

// IsURLHeader reports whether the named header, in canonical form, holds a URL or a reference.
func IsURLHeader(name string) bool {
	return headers[name].Coding == shape.Wire && (headers[name].Kind == shape.KindURL || headers[name].Kind == shape.KindTarget)
}

// IsObjectHeader reports whether the named header, in canonical form, ends in the name of a file or other encoded text.
func IsObjectHeader(name string) bool {
	return headers[name].Kind == shape.KindObject || headers[name].Kind == shape.KindSegment || name == "Destination"
}

// IsOnlyHeader reports whether a name, in canonical form, is in the table and can be the key of nothing but a header.
func IsOnlyHeader(name string) bool {
	_, ok := headers[name]
	return ok && strings.HasPrefix(name, "X-")
}

// HeaderName returns how messages name a header.
func HeaderName(name string) string { return "the " + name + " header" }

// IsCopySource reports whether the named API takes the source of a copy in S3, which reads "+" as a space.
func IsCopySource(name string) bool {
	return name == HeaderName(copySource) || strings.HasSuffix(name, "Input.CopySource")
}

// IsOtherThanForm reports whether text is a content type, and not that of a form.
func IsOtherThanForm(text string) bool {
	switch kind, rest, _ := strings.Cut(strings.ToLower(text), "/"); kind {
	case "text", "multipart", "application":
		return rest != "" && !strings.HasPrefix(rest, "x-www-form-urlencoded")
	}
	return false
}
