package api

import (
	"go/types"
	"reflect"
	"strings"

	"github.com/urllint/urllint/analyzer/internal/shape"
)

// A DocumentField is a field that a wire format defines as percent-encoded. Programs declare
// their own structs for such formats, so it is known by its tags rather than by its type.
type DocumentField struct {
	Format string   // the key of the struct tags
	Path   []string // the names in the tags, from the field outwards
	// Namespace, if any, is in the tag, unless a field tagged Beside shows the format.
	Namespace, Beside string
	Traits            shape.Traits
}

var (
	eventKey = &DocumentField{Format: "json", Path: []string{"key", "object", "s3"}, Traits: inDocument(shape.KindObject, "the object key of an S3 event")}
	davHref  = &DocumentField{Format: "xml", Path: []string{"href"}, Namespace: "DAV:", Beside: "propstat", Traits: inDocument(shape.KindPath, "a WebDAV href")}
)

// documentFields is keyed by the usual names of the Go field, which spares reading the tags of all others.
var documentFields = map[string]*DocumentField{"Key": eventKey, "Href": davHref, "HREF": davHref, "HRef": davHref, "URL": davHref, "Url": davHref}

func inDocument(kind shape.Kind, from string) shape.Traits {
	traits := text(kind, shape.Wire)
	traits.Source, traits.From = shape.Document, from
	return traits
}

// DocumentFieldLike returns the entry that a field may be, going by its name, or nil.
func DocumentFieldLike(field types.Object) *DocumentField { return documentFields[field.Name()] }

// IsTagged reports whether a field of a struct has the tag for one of the names in Path.
func (d *DocumentField) IsTagged(owner types.Type, field types.Object, name string) bool {
	local := func(tag string) string { return tag[strings.LastIndexAny(tag, ": ")+1:] }
	tag := TagName(owner, field, d.Format)
	if local(tag) != name {
		return false
	}
	if strings.HasPrefix(tag, d.Namespace) || strings.EqualFold(tag, d.Namespace[:1]+":"+name) { // "DAV: href", "D:href"
		return true
	}
	for other := range owner.Underlying().(*types.Struct).Fields() {
		if element, _, _ := strings.Cut(TagName(owner, other, d.Format), ">"); local(element) == d.Beside {
			return true
		}
	}
	return false
}

// TagName returns the name that a format gives to a field of a struct, or "".
func TagName(owner types.Type, field types.Object, format string) string {
	if owner == nil {
		return ""
	}
	structure, ok := owner.Underlying().(*types.Struct)
	for i := 0; ok && i < structure.NumFields(); i++ {
		if structure.Field(i) == field {
			name, _, _ := strings.Cut(reflect.StructTag(structure.Tag(i)).Get(format), ",")
			return name
		}
	}
	return ""
}

// FormField is how messages name what escapes the value of an <input>.
const FormField = "the browser when the form is sent"

// SecretParameter is the form value that OAuth allows in place of Basic authentication.
const SecretParameter = "client_secret"

// KeyWrittenBy returns the key under which the named API puts its argument in a query, or "".
func KeyWrittenBy(name string) string {
	if name == "Config.AuthCodeURL" {
		return "state"
	}
	return ""
}

// A Driver says what a database/sql driver takes literally in a data source name that looks like a URL.
type Driver uint8

// The kinds of driver.
const (
	DecodesAll      Driver = iota
	LiteralUserinfo        // user:password@tcp(host)/name
	LiteralFileName        // unless the name starts with "file:"
)

// DriverNamed returns the kind of the driver that is registered under a name.
func DriverNamed(name string) Driver {
	switch name {
	case "mysql":
		return LiteralUserinfo
	case "sqlite", "sqlite3":
		return LiteralFileName
	}
	return DecodesAll
}
