// Package api is the table of what functions, methods and fields take and return.
package api

import "github.com/urllint/urllint/analyzer/internal/shape"

// A Row describes one function, method, field or variable.
type Row struct {
	// Name is how messages name it: "url.QueryEscape", "Values.Set". Lookup fills it in.
	Name  string
	Takes []Param       // for a field, what a write takes
	Gives *shape.Traits // the first result, or what a read gives
	Model Model
	Arg   int // the argument that Model works on
	// IsNotURL says that the arguments are messages, patterns or file names, whatever they look like.
	IsNotURL bool
	// Marks is a setting that any use of the API shows to be in force.
	Marks string
}

// Receiver is the index of a method's receiver.
const Receiver = -1

// A Param says how an argument is used. A variadic parameter covers all its arguments.
type Param struct {
	Index int
	Use   Use
}

// Use is what an API does with text.
type Use uint8

// The uses. Up to Body the text must be encoded already.
const (
	Seen       Use = iota // no API: the text only looks like a URL
	Reference             // no API: it follows an HTTP method in a call
	URL                   // parses or sends a URL or a relative reference
	Request               // sends a request to an absolute URL
	Connection            // reads a connection string, which may be a URL
	Host                  // is the host and port of a URL
	Elements              // appends encoded text to a path
	Query                 // sends or parses a query
	Body                  // sends a request body
	Header                // sets the header that the first argument names

	Text         // escapes plain text as one value
	Segment      // escapes plain text as one path segment
	Path         // escapes a plain path, keeping "/"
	QueryDecoder // decodes, with "+" as a space
	PathDecoder  // decodes, with "+" as itself
	Hostname     // needs a host without port or brackets
	Format       // reads printf verbs
	SplitPairs   // splits at "&"
	SplitPair    // splits at "="
	SplitPath    // splits at "/"
	Signed       // signs the text
)

// IsURLText reports whether the text is read as encoded URL text.
func (u Use) IsURLText() bool { return u <= Body }

// Escapes reports whether the API escapes the text.
func (u Use) Escapes() bool { return u == Text || u == Segment || u == Path }

// Decodes reports whether the API decodes the text.
func (u Use) Decodes() bool { return u == QueryDecoder || u == PathDecoder }

// Model says how a result follows from the arguments.
type Model uint8

// The models.
const (
	Fixed    Model = iota // Gives, whatever the arguments
	Same                  // Arg, for our purposes unchanged
	Rewrites              // Arg, changed in a way that is not followed
	Escapes               // Gives, made from Arg
	Decodes               // Gives, made from Arg
	Sprintf
	Sprint
	Join
	Replace
	Replacer // Replace on the result of NewReplacer
	NewReplacer
	Split
	Cut
	Index
	TrimPrefix
	PathJoin
	DiskJoin
	LastSegment
	FileName
	ToSlash
	EscapeHTML
	FormatTime
	InUTC
	InZone // the zone is Arg
	ParsesTime
	EachElement // the function in the last argument is called on the elements of Arg
	FormatInt

	// Models of writes to the buffer at Arg.

	Write
	Fprintf
	Fprint
	Reset

	// Models of tests on an argument.

	Validates
	Contains
	Captures // also gives pieces of Arg
	ContainsAny
	HasPrefix
	HasSuffix
	EqualFold

	// Models of url.Values and url.URL.

	CopiesQuery
	EditsValues
	ParsesURL
	PrintsURL
)

// Take returns the use of an argument, if it has one.
func (r *Row) Take(index int) (Use, bool) {
	for _, param := range r.Takes {
		if param.Index == index {
			return param.Use, true
		}
	}
	return Seen, false
}

// IsURLHeader reports whether the named header, in canonical form, holds a URL.
func IsURLHeader(name string) bool {
	switch name {
	case "Location", "Content-Location", "Destination", "Referer", "Origin", "Hx-Redirect":
		return true
	}
	return false
}

// IsMethod reports whether text is an HTTP method.
func IsMethod(text string) bool {
	switch text {
	case "GET", "HEAD", "POST", "PUT", "PATCH", "DELETE":
		return true
	}
	return false
}
