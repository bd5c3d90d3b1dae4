package analyzer

import (
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/urllint/urllint/analyzer/internal/rule"
)

func writeFile(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestReadConfig(t *testing.T) {
	const text = `# Every key.
strict: true
tests: yes
unsafe-fixes: true
baseline: ci/baseline.json
enable:
disable: &quiet [unused-ignore]
exclude:
  - "*_mock.go"
  - path: legacy/**
    rules: *quiet
apis:
  - {name: gopkg.in/team.v3.Client.Find, role: takes-text, param: 1}
`
	dir := t.TempDir()
	full := ConfigFile{Baseline: filepath.Join(dir, "ci", "baseline.json"), Config: Config{
		Root: dir, Strict: true, Tests: true, UnsafeFixes: true, Disable: []string{"unused-ignore"},
		Exclude: []Exclusion{{Path: "*_mock.go"}, {"legacy/**", []string{"unused-ignore"}}},
		APIs:    []API{{"gopkg.in/team.v3.Client.Find", TakesText, 1}},
	}}
	empty := ConfigFile{Config: Config{Root: dir}}
	for text, want := range map[string]ConfigFile{
		text: full, "---\n" + text + "---\n": full, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"): full,
		"": empty, "\uFEFF": empty, "# Nothing yet.\n": empty, "---\n": empty,
	} {
		got, err := ReadConfig(writeFile(t, filepath.Join(dir, ".urllint.yml"), text))
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q:\n got %+v, %v\nwant %+v", text, got, err, want)
		}
	}
}

func TestConfigErrorsNameTheLineAndWhatIsAllowed(t *testing.T) {
	for text, want := range map[string]string{
		"\nstritc: true":                                   `:2: unknown key "stritc"; the keys here are apis, baseline, disable, enable, exclude, strict, tags, tests, unsafe-fixes`,
		"strict: maybe":                                    `:1: want true or false, not "maybe"`,
		"strict: true\nstrict: false":                      `:2: key "strict" is given twice`,
		"disable:\n- unused-ignore\n- nope":                `:3: unknown rule "nope"; the rules are `,
		"disable: unused-ignore":                           `:1: want a list such as [a, b], not "unused-ignore"`,
		"disable: &loop [*loop]":                           `:1: want one value, not a list`,
		"- strict":                                         `:1: want keys (apis, `,
		"strict: true\n---\ntests: true":                   `:2: a second YAML document`,
		"strict: true\n\ttests: true":                      `: yaml: line `,
		"exclude:\n- 'a/[b'":                               `:2: malformed path "a/[b"; want a glob`,
		"exclude:\n- a\\b":                                 `:2: malformed path`,
		"exclude:\n- rules: [unused-ignore]":               `:2: key "path" is missing`,
		"exclude:\n- path: a\n  rule: b":                   `:3: unknown key "rule"; the keys here are path, rules`,
		"apis:\n- name: Escape":                            `:2: malformed name "Escape"; want import/path.Func`,
		"apis:\n- name: example.com/a":                     `:2: malformed name`,
		"apis:\n- name: (*a.T).M":                          `:2: malformed name`,
		"apis:\n- name: a.F()":                             `:2: malformed name`,
		"apis:\n- name: a.F":                               `:2: key "role" is missing`,
		"apis:\n- name: a.F\n  role: escapes":              `:3: unknown role "escapes"; the roles are escapes-path, `,
		"apis:\n- name: a.F\n  param: first":               `:3: want a parameter's number`,
		"apis:\n- {name: a.F, role: harmless, param: 1}":   `:2: role harmless has no param`,
		"apis:\n- {name: a.F, role: takes-url, param: -1}": `:2: param of a.F is -1`,
	} {
		path := writeFile(t, filepath.Join(t.TempDir(), ".urllint.yml"), text)
		if _, err := ReadConfig(path); err == nil || !strings.HasPrefix(err.Error(), path+want) {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestValidate(t *testing.T) {
	for _, cfg := range []Config{
		{Enable: []string{"nope"}},
		{Exclude: []Exclusion{{}}},
		{Exclude: []Exclusion{{"a", []string{"nope"}}}},
		{APIs: []API{{Name: "a.F"}}},
	} {
		if cfg.Validate() == nil {
			t.Errorf("%+v is accepted", cfg)
		}
	}
}

func TestFindConfig(t *testing.T) {
	root := t.TempDir()
	for _, name := range []string{
		".urllint.yml", "bare/.git", "bare/go.mod",
		"repo/.git", "repo/.urllint.yml", "repo/a/go.mod", "repo/a/pkg/.urllint.yml", "repo/b/go.mod", "repo/b/.urllint.yaml",
	} {
		writeFile(t, filepath.Join(root, name), "")
	}
	for dir, want := range map[string]string{
		"bare": "", "repo": "repo/.urllint.yml", "repo/a/pkg": "repo/.urllint.yml", "repo/b/pkg": "repo/b/.urllint.yaml",
	} {
		if want != "" {
			want = filepath.Join(root, want)
		}
		if got := FindConfig(filepath.Join(root, dir)); got != want {
			t.Errorf("from %s: got %q, want %q", dir, got, want)
		}
	}
}

func TestExclusion(t *testing.T) {
	root := filepath.Dir(writeFile(t, filepath.Join(t.TempDir(), "go.mod"), ""))
	file := filepath.Join(root, "internal", "legacy", "api_mock.go")
	for pattern, want := range map[string]bool{
		"*_mock.go": true, "**/*_mock.go": true, "legacy": true, "legacy/": true, "internal/legacy": true, "./internal/**": true,
		"/internal/*/api_*.go": true, "{cmd,internal}/legacy": true,
		"/legacy": false, "legacy/**": false, "internal/*.go": false, "internal/leg": false, filepath.Base(root): false,
	} {
		for _, configDir := range []string{"", root, filepath.Join(root, "ci")} {
			cfg := Config{Root: configDir, Exclude: []Exclusion{{Path: pattern}}}
			if got := cfg.excludedRules(file)["unused-ignore"]; got != want {
				t.Errorf("%s from %q: excluded is %t, want %t", pattern, configDir, got, want)
			}
		}
	}
}

func TestTiers(t *testing.T) {
	ordinary, strictOnly := &rule.Rule{Name: "ordinary"}, &rule.Rule{Name: "picky", StrictOnly: true}
	findings := []rule.Finding{{Rule: ordinary}, {Rule: ordinary, Strict: true}, {Rule: strictOnly, Strict: true}}
	for _, test := range []struct {
		cfg  Config
		want [3]bool
	}{
		{Config{}, [3]bool{true, false, false}},
		{Config{Strict: true}, [3]bool{true, true, true}},
		{Config{Enable: []string{"ordinary"}}, [3]bool{true, false, false}},
		{Config{Enable: []string{"picky"}}, [3]bool{false, false, true}},
		{Config{Strict: true, Disable: []string{"ordinary"}}, [3]bool{false, false, true}},
	} {
		for i, want := range test.want {
			if got := test.cfg.reports(&findings[i]); got != want {
				t.Errorf("%+v reports finding %d: %t", test.cfg, i, got)
			}
		}
	}
}

func TestFlagsLeaveTheCallersConfigAlone(t *testing.T) {
	disabled := []string{"unused-ignore"}
	cfg := Config{Disable: disabled}
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	cfg.RegisterFlags(flags)
	if err := flags.Set("enable", "unused-ignore"); err != nil || !cfg.enables("unused-ignore") || disabled[0] != "unused-ignore" {
		t.Errorf("got %+v, %q, %v", cfg, disabled, err)
	}
}
