package api

import "github.com/urllint/urllint/analyzer/internal/shape"

// rows maps "Func", "Type.Method" or "Type.Field" to its row. Several names may share a key, separated by spaces.
type rows map[string]Row

func takes(use Use, indexes ...int) Row { return Row{}.and(use, indexes...) }

func (r Row) and(use Use, indexes ...int) Row {
	for _, index := range indexes {
		r.Takes = append(r.Takes, Param{index, use})
	}
	return r
}

func gives(traits shape.Traits) Row { return Row{Gives: &traits} }

func (r Row) as(model Model) Row {
	r.Model = model
	return r
}

// sent marks an API that sends the reference which it takes.
func (r Row) sent() Row {
	r.Fate = Sent
	return r
}

// redirects describes an API that sends a client to the reference in an argument.
func redirects(index int) Row {
	r := takes(URL, index).sent()
	r.Redirects = true
	return r
}

// opens describes an API that takes the name of a file in an argument.
func opens(index int) Row { return notURL.and(Literal, index) }

func (r Row) logged() Row {
	r.Fate = Logged
	return r
}

func (r Row) plainly(name string) Row {
	r.Plain = name
	return r
}

func (r Row) exiting() Row {
	r.Exits = true
	return r
}

func (r Row) marking(setting string) Row {
	r.Marks = setting
	return r
}

// fills describes a function that sets what an argument points to.
func fills(arg int, source shape.Source) Row {
	return Row{Model: Fills, Arg: arg, Gives: &shape.Traits{Bytes: shape.AnyByte, Source: source}}
}

var (
	// notURL takes patterns, keys or file names, whatever they look like.
	notURL = Row{Fate: Compared}
	// fileContents are a source, whatever the name of the file.
	fileContents = gives(text(shape.KindText, shape.Unknown))
	// stores keeps its other arguments under the name or key in the first.
	stores = Row{Fate: Compared, KeepsRest: true}
	logs   = Row{Fate: Logged}
	// reads changes nothing that it is given.
	reads = Row{Fate: Leaves}
)

func model(model Model, arg int) Row { return Row{Model: model, Arg: arg} }

func text(kind shape.Kind, coding shape.Coding) shape.Traits {
	return shape.Traits{Kind: kind, Coding: coding, Bytes: shape.AnyByte}
}

func only(bytes shape.Bytes, sample string) shape.Traits {
	return shape.Traits{Coding: shape.Plain, Bytes: bytes, Sample: sample}
}

func fromClient(traits shape.Traits) shape.Traits {
	traits.Source = shape.Request
	return traits
}

// unless marks a value whose coding holds only without a setting.
func unless(setting string, traits shape.Traits) shape.Traits {
	traits.Unless = setting
	return traits
}

// Traits that many rows give.
var (
	harmless      = only(shape.Unreserved, "")
	decoded       = text(shape.KindText, shape.Decoded)
	requestValue  = fromClient(decoded)
	requestPath   = fromClient(text(shape.KindPath, shape.Decoded))
	requestTarget = fromClient(text(shape.KindTarget, shape.Wire))
	wholeURL      = text(shape.KindURL, shape.Wire)
	host          = shape.Traits{Kind: shape.KindHost, Bytes: shape.Unreserved.With(":[]")}
	hostname      = shape.Traits{Kind: shape.KindHostname, Bytes: shape.Unreserved.With(":")}
	queryEscaped  = Escaped(shape.QueryEscaped, "")
	pathEscaped   = Escaped(shape.PathEscaped, "")
	fromOperator  = shape.Traits{Bytes: shape.AnyByte, Source: shape.Operator}
	fileName      = shape.Traits{Coding: shape.Plain, Bytes: shape.AnyByte, Source: shape.Disk}
	// mixed is encoded for some requests and decoded for others, so no edit is right for all.
	mixed = shape.Traits{Bytes: shape.AnyByte, Lost: true}
)

// Decoded is what indexing a url.Values gives.
var Decoded = shape.Traits{Coding: shape.Decoded, Bytes: shape.AnyByte, From: "url.Values"}

// KeptInSegment lists the delimiters that url.PathEscape leaves alone.
const KeptInSegment = "$&+:=@"

// Escaped returns the traits of what an escaper makes.
func Escaped(coding shape.Coding, from string) shape.Traits {
	kept := map[shape.Coding]string{shape.QueryEscaped: "+", shape.PathEscaped: KeptInSegment}[coding]
	return shape.Traits{Coding: coding, Bytes: shape.Unreserved.With("%" + kept), From: from}
}
