package api

import "github.com/urllint/urllint/analyzer/internal/shape"

// CodecPath is the import path of this module's codec.
const CodecPath = "github.com/urllint/urllint/codec"

// FormMode is the value of codec.Form.
const FormMode = 1

// ownCodec describes this module's own escapers. A set stands for the text that it makes.
func ownCodec(importPath string) rows {
	if importPath != CodecPath {
		return nil
	}
	escaped := func(coding shape.Coding, kept string) Row {
		return gives(shape.Traits{Coding: coding, Bytes: shape.Unreserved.With("%" + kept)})
	}
	path := func(kept string) Row {
		return gives(shape.Traits{Kind: shape.KindPath, Coding: shape.Wire, Bytes: shape.Unreserved.With("%/" + kept)})
	}
	return rows{
		"RFC3986":           escaped(shape.Escaped, ""),
		"Component":         escaped(shape.Escaped, "!'()*"),
		"RFC3986QueryValue": escaped(shape.Escaped, "!$'()*,:@/?"),
		"GoQuery":           gives(queryEscaped),
		"FormValue":         escaped(shape.QueryEscaped, "+*"),
		"GoSegment":         gives(pathEscaped),
		"RFC3986Segment":    escaped(shape.PathEscaped, KeptInSegment+"!'()*,;"),
		"GoPath":            path(KeptInSegment + ",;"),
		"RFC3986Path":       path(KeptInSegment + "!'()*,;"),

		"Set.Encode": model(EscapesAs, 0).and(Text, 0),

		"Decode DecodeBytes DecodeLenient DecodeReplacing": gives(decoded).as(Decodes).and(ModalDecoder, 0).marking(Unescapes),

		"EncodeForm": gives(shape.Traits{Kind: shape.KindQuery, Coding: shape.Wire, Bytes: shape.Unreserved.With("%+&=*")}),
		"Normalize":  gives(wholeURL),
	}
}
