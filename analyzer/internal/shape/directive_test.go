package shape

import (
	"fmt"
	"strings"
	"testing"
)

// A spy notes each verb that fmt applies to it. As a width it is refused, but still used up.
type spy struct {
	index int
	seen  *[]string
}

func (s spy) Format(_ fmt.State, verb rune) {
	*s.seen = append(*s.seen, fmt.Sprintf("%c%d", verb, s.index))
}

func TestDirectivesTakeTheArgumentsThatFmtDoes(t *testing.T) {
	for _, format := range []string{
		"/%s/%d?k=%v", "100%% %s%d%x", "%-8s%+d%#x", "%05.2f% d%q", "%[3]s%[1]d%v", "%[2]s%[2]s", "%*d%s", "%.*s%d", "%3A%2Fa%s", "%s%s%s%",
	} {
		var got, want []string
		_ = fmt.Sprintf(format, []any{spy{0, &want}, spy{1, &want}, spy{2, &want}}...)
		for d := range Directives(format, 0) {
			if d.Arg >= 0 {
				got = append(got, fmt.Sprintf("%c%d", d.Verb, d.Arg))
			}
		}
		if strings.Join(got, " ") != strings.Join(want, " ") {
			t.Errorf("%s: got %v, want %v", format, got, want)
		}
	}
}
