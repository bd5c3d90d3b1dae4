// Package codec percent-encodes, decodes and normalises URLs and their parts.
//
// To encode, pick the [Set] for the place where the text will land. [Component]
// suits a query value or a path segment anywhere.
//
// To decode, pick a [Mode], which says what '+' means, and a policy for bad input:
//
//	                 broken escape ("100%")  not UTF-8 ("%E9")
//	Decode           error                   error
//	DecodeBytes      error                   the raw byte, as in net/url
//	DecodeLenient    left as written         left as written
//	DecodeReplacing  left as written         U+FFFD, as in browsers
//
// To compare URLs or use them as keys, call [Normalize] or [Equivalent]. Neither
// decodes a reserved byte, so "/a%2Fb" and "/a/b" stay different.
//
// Everything here is safe for concurrent use.
package codec
