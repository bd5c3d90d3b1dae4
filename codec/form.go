package codec

import "strings"

// A Pair is one decoded field of a query or form body.
type Pair struct{ Name, Value string }

// ParseForm splits a query, without its '?', or a form body into pairs, in order and with
// duplicates. It follows the WHATWG parser, so it never fails and ';' separates nothing.
func ParseForm(s string) []Pair {
	var pairs []Pair
	for field := range strings.SplitSeq(s, "&") {
		if field != "" {
			name, value, _ := strings.Cut(field, "=")
			pairs = append(pairs, Pair{DecodeReplacing(name, Form), DecodeReplacing(value, Form)})
		}
	}
	return pairs
}

// EncodeForm writes pairs, in order, as a query or form body.
func EncodeForm(pairs []Pair) string {
	var out []byte
	for i, pair := range pairs {
		if i > 0 {
			out = append(out, '&')
		}
		out = append(FormValue.Append(out, pair.Name), '=')
		out = FormValue.Append(out, pair.Value)
	}
	return string(out)
}
