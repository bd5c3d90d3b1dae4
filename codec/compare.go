package codec

import (
	"fmt"
	"slices"
)

// Equivalent reports whether a and b have the same normal form at the [Scheme] level.
// Text that [Normalize] refuses is equivalent only to itself.
func Equivalent(a, b string) bool {
	if a == b {
		return true
	}
	differences, err := Compare(a, b, Scheme)
	return err == nil && len(differences) == 0
}

// A Difference is a part in which two URLs differ.
type Difference struct {
	// Part is "scheme", "userinfo", "host", "port", "path", "query" or "fragment".
	Part string
	// A and B are the part in normal form with its delimiter, such as "//example.com" or "?q=1".
	// A part that is absent is empty.
	A, B string
}

// Compare normalises a and b and returns the parts in which they differ, from left to right.
// There are none if the two are equivalent at that level.
func Compare(a, b string, level Level) ([]Difference, error) {
	a, err := Normalize(a, level)
	if err != nil {
		return nil, fmt.Errorf("first URL: %w", err)
	}
	b, err = Normalize(b, level)
	if err != nil {
		return nil, fmt.Errorf("second URL: %w", err)
	}
	if a == b {
		return nil, nil
	}
	x, y := split(a), split(b)
	return slices.DeleteFunc([]Difference{
		{"scheme", x.scheme, y.scheme},
		{"userinfo", x.userinfo, y.userinfo},
		{"host", x.slashes + x.host, y.slashes + y.host},
		{"port", x.port, y.port},
		{"path", x.path, y.path},
		{"query", x.query, y.query},
		{"fragment", x.fragment, y.fragment},
	}, func(d Difference) bool { return d.A == d.B }), nil
}
