package codeccmd

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urllint/urllint/codec"
)

// places are the short names that -as takes besides the names of the sets.
var places = []struct {
	name, use string
	set       *codec.Set
}{
	{"value", "any one value, as encodeURIComponent does", codec.Component},
	{"url", "a whole URL with no escapes yet, as encodeURI does", codec.URI},
	{"form", "a form field; a space becomes +", codec.FormValue},
	{"path", "a path; / stays", codec.RFC3986Path},
	{"segment", "one segment of a path", codec.RFC3986Segment},
	{"query", "a query key or value; / ? : @ stay", codec.RFC3986QueryValue},
	{"fragment", "the text after #", codec.RFC3986Fragment},
	{"userinfo", "a user name or a password", codec.RFC3986Userinfo},
}

// Encode runs "urllint encode".
func Encode(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := newCommand("encode", "[-as SET] [TEXT...]\n\nPercent-encode each argument, or each line of standard input.",
		stdin, stdout, stderr)
	as := c.flags.String("as", "value", "the `set` to encode with:\n"+describeSets())
	return c.run(args, func() int {
		set, ok := findSet(*as)
		if !ok {
			return c.fail("unknown set %q; -as takes:\n%s", *as, describeSets())
		}
		var encoded tally
		status := c.convertEach(func(in input) (string, error) {
			if !set.Keeps('%') && codec.HasEscapes(in.text) && encoded.add() {
				c.note("warning: %s already holds escapes; encoding it again turns each %% into %%25", in)
			}
			return set.Encode(in.text), nil
		})
		c.summarize(encoded, "inputs already hold escapes")
		return status
	})
}

func findSet(name string) (*codec.Set, bool) {
	for _, place := range places {
		if strings.EqualFold(place.name, name) {
			return place.set, true
		}
	}
	return codec.Lookup(name)
}

func describeSets() string {
	var lines []string
	for _, place := range places {
		lines = append(lines, fmt.Sprintf("  %-9s %s", place.name, place.use))
	}
	lines = append(lines, "or a dialect by name:")
	for row := range slices.Chunk(codec.Sets(), 3) {
		lines = append(lines, "  "+strings.Trim(fmt.Sprint(row), "[]"))
	}
	return strings.Join(lines, "\n")
}
