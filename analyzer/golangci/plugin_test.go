package golangci

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/urllint/urllint/analyzer"
)

type settings = map[string]any

func inModule(t *testing.T) (write func(name, text string)) {
	t.Chdir(t.TempDir())
	write = func(name, text string) {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write("go.mod", "module example.com/m\n\ngo 1.26\n")
	return write
}

func TestSettings(t *testing.T) {
	inModule(t)
	for _, test := range []struct {
		settings any
		want     analyzer.Config
	}{
		{nil, analyzer.Config{}},
		{
			settings{"strict": true, "apis": []any{settings{"name": "example.com/p.Find", "role": "takes-text", "param": 1}}},
			analyzer.Config{Strict: true, APIs: []analyzer.API{{Name: "example.com/p.Find", Role: analyzer.TakesText, Param: 1}}},
		},
	} {
		test.want.LeaveNolint, test.want.OmitRelated = true, true
		if got, err := loadProjects(test.settings); err != nil || !reflect.DeepEqual(got.byConfig[""].config, test.want) || got.warnings != nil {
			t.Errorf("%v: got %+v, %v", test.settings, got, err)
		}
	}
}

func TestBadSettings(t *testing.T) {
	inModule(t)
	for want, bad := range map[string]settings{
		`urllint settings: unknown key "stritc"`: {"stritc": true},
		`urllint settings: unknown rule "nope"`:  {"disable": []any{"nope"}},
		"-write-baseline makes a baseline":       {"baseline": "baseline.json"},
	} {
		if _, err := New(bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %s", bad, err, want)
		}
	}
}

func TestWhatDiffersFromTheCommandIsSaid(t *testing.T) {
	inModule(t)(".urllint.yml", "strict: true\ntags: [extra]\n")
	for _, test := range []struct {
		settings settings
		want     int
	}{{nil, 1}, {settings{"strict": true, "disable": []any{}}, 1}, {settings{"strict": false}, 2}} {
		got, err := loadProjects(test.settings)
		if err != nil || len(got.warnings) != test.want || !strings.Contains(got.warnings[test.want-1], "run.build-tags") {
			t.Errorf("%v: got %+v, %v", test.settings, got, err)
		}
	}
}

func TestTheConfigurationFileAndItsBaselineApply(t *testing.T) {
	write := inModule(t)
	for _, name := range []string{"excluded", "recorded", "fresh"} {
		write(name+".go", "package m\nimport \"net/url\"\nfunc "+name+"(v url.Values, s string) { v.Set(\"k\", url.QueryEscape(s)) }\n")
	}
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule}, ".")
	if err != nil {
		t.Fatal(err)
	}
	cacheKeys := map[string]bool{}
	expect := func(want string) {
		t.Helper()
		p, err := New(nil)
		if err != nil {
			t.Fatal(err)
		}
		analyzers, _ := p.BuildAnalyzers()
		for _, a := range []*analysis.Analyzer{analyzers[0].Requires[0], analyzers[1]} {
			if cacheKeys[a.Name] {
				t.Errorf("%s is the name that it had under other settings", a.Name)
			}
			cacheKeys[a.Name] = true
		}
		graph, err := checker.Analyze(analyzers, loaded, nil)
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, d := range graph.Roots[0].Diagnostics {
			got += filepath.Base(loaded[0].Fset.Position(d.Pos).Filename)[:1]
		}
		if got = strings.Join(slices.Sorted(strings.SplitSeq(got, "")), ""); got != want {
			t.Errorf("findings in the files that start with %q, want %q", got, want)
		}
	}
	write(".urllint.yml", "exclude: [excluded.go]\nbaseline: base.json\n")
	write("base.json", "")
	expect("fr")
	write("base.json", `{"urllint-baseline": 1, "findings": [{"file":"recorded.go","in":"recorded","rule":"double-encode","code":"url.QueryEscape(s)","count":1}]}`)
	expect("f")
}
