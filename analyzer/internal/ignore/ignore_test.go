package ignore

import (
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"
)

// run shows the file a finding of rule "r" at each call of bad, and returns the lines that stay reported.
func run(t *testing.T, source string, nolint bool) (reported []int, problems []Problem) {
	t.Helper()
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, "p.go", source, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	file := Parse(fset, syntax, nolint)
	for offset := range source {
		if pos := syntax.FileStart + token.Pos(offset); strings.HasPrefix(source[offset:], "bad(") && !file.Silences("r", pos) {
			reported = append(reported, file.line(pos))
		}
	}
	return reported, file.Problems([]string{"r", "other", "off", ownRule}, func(rule string) bool { return rule != "off" })
}

func TestReach(t *testing.T) {
	const source = `package p

// f has a comment.
//
//urllint:ignore r reason
func f() {
	bad()
}

func g() {
	bad() //urllint:ignore r reason
	bad()
	//urllint:ignore other, r reason
	// that goes on
	if x {
		bad()
	}
	bad()
	// urllint:ignore r reason

	bad()
	call(
		//nolint:urllint
		bad(),
		bad(),
	) //urllint:ignore r reason
	bad()
	bad() //nolint
	bad() //nolint:errcheck, urllint // reason
	bad() //nolint:all
	bad() //nolint:errcheck // not urllint
	bad() //nolintlint
	bad() //urllint:ignore other reason
//line other.y:1
	bad() //urllint:ignore r reason
	bad()
}
`
	for _, source := range []string{source, "\uFEFF" + strings.ReplaceAll(source, "\n", "\r\n")} {
		if got, _ := run(t, source, true); !slices.Equal(got, []int{12, 18, 21, 25, 27, 31, 32, 33, 36}) {
			t.Errorf("reported on lines %v", got)
		}
	}
	if got, _ := run(t, source, false); !slices.Equal(got, []int{12, 18, 21, 24, 25, 27, 28, 29, 30, 31, 32, 33, 36}) {
		t.Errorf("without nolint, reported on lines %v", got)
	}
}

func TestWholeFile(t *testing.T) {
	for _, source := range []string{
		"//nolint:urllint\npackage p\n\nvar _ = bad()\n",
		"//urllint:file-ignore r reason\n\npackage p\n\nvar _ = bad()\n",
		"package p\n\nvar _ = bad()\n\n//urllint:file-ignore r reason\n",
	} {
		if reported, problems := run(t, source, true); reported != nil || problems != nil {
			t.Errorf("%q: got %v, %v", source, reported, problems)
		}
	}
}

func TestProblems(t *testing.T) {
	for comment, want := range map[string]string{
		"//urllint:ignore r reason":               "",
		"//urllint:ignore r // reason":            "",
		"//urllint:ignore r,off reason":           "",
		"//urllint:ignore unused-ignore reason":   "",
		"//nolint:urllint":                        "",
		"// urllint: this is prose":               "",
		"//urllint:ignore":                        "names no rule",
		"//urllint:ignore // reason":              "names no rule",
		"//urllint:ignore this is fine":           `names "this", which is not a rule`,
		"//urllint:ignore r":                      "gives no reason",
		"//urllint:ignore r --":                   "gives no reason",
		"//urllint:ignore r,other reason":         "no finding of other;",
		"//urllint:file-ignore other some reason": "no finding of other;",
		"//urllint:disable r reason":              "is not a directive",
	} {
		_, problems := run(t, "package p\n\nvar _ = bad() "+comment+"\n", true)
		if want == "" && problems != nil || want != "" && (len(problems) != 1 || !strings.Contains(problems[0].Message, want)) {
			t.Errorf("%s: got %v, want %q", comment, problems, want)
		}
	}
}
