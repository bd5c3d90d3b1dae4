package manual

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/urllint/urllint/analyzer"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md")

func TestRulesPageIsCurrent(t *testing.T) {
	const path = "../../../../docs/rules.md"
	want := Document()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	got := strings.ReplaceAll(string(data), "\r\n", "\n") // as git may check it out
	if diff := udiff.Unified("docs/rules.md", "rules", got, want); diff != "" {
		t.Errorf("stale; run go test ./cmd/urllint/internal/manual -update\n%s", diff)
	}
}

func TestExplain(t *testing.T) {
	got := Explain(analyzer.Rule{
		Name: "sample", Summary: "a mistake", Why: "It hurts.\n", StrictOnly: true,
		Bad: "\nfunc f() {\n\tbad()\n\n}\n", Good: "func f() {}", Fix: "Removes the call.",
	})
	const want = `sample: a mistake (strict only)

It hurts.

Wrong:

    func f() {
        bad()

    }

Right:

    func f() {}

Fix: Removes the call.
`
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
