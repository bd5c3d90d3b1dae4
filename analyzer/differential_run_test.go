package analyzer_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/urllint/urllint/analyzer"
)

var runSpecimens = flag.Bool("differential.run", false, "build and run the specimens, which takes minutes")

// awkwardInputs are sent through every specimen, with the witnesses of all findings.
var awkwardInputs = []string{"plain", "a b", "a+b", "a&b", "a=b", "a?b", "a#b", "a/b", "a;b", "a:b@c", "a%41", "100%", "é"}

// recorderSource calls each handler with each input, in the path and as q, and prints what a server would read.
// It replaces the transport, so nothing leaves the process.
const recorderSource = `
type recorder struct{ arrived string }

func (rec *recorder) RoundTrip(sent *http.Request) (*http.Response, error) {
	var wire bytes.Buffer
	if err := sent.Write(&wire); err != nil {
		return nil, err
	}
	r, err := http.ReadRequest(bufio.NewReader(&wire))
	if err != nil {
		return nil, err
	}
	if r.URL.Path == "/s" {
		rec.arrived = r.URL.Query().Get("q")
	} else {
		_, rec.arrived, _ = strings.Cut(r.URL.Path[1:], "/")
	}
	return httptest.NewRecorder().Result(), nil
}

func main() {
	rec, all := &recorder{}, map[string]map[string]string{}
	http.DefaultTransport = rec
	for name, handle := range handlers {
		all[name] = map[string]string{}
		for _, input := range inputs {
			rec.arrived = "(no request)"
			handle(httptest.NewRequest("GET", "/"+url.PathEscape(input)+"?q="+url.QueryEscape(input), nil))
			all[name][input] = rec.arrived
		}
	}
	json.NewEncoder(os.Stdout).Encode(all)
}
`

// deliveries says what each input arrives as, by the import path of a specimen.
type deliveries map[string]map[string]string

// deliver builds and runs the specimens as p has them.
func deliver(t *testing.T, p program, specimens []specimen, inputs []string) deliveries {
	var imports, handlers strings.Builder
	for _, importPath := range strings.Fields("bufio bytes encoding/json net/http net/http/httptest net/url os strings") {
		fmt.Fprintf(&imports, "import %q\n", importPath)
	}
	for i, s := range specimens {
		fmt.Fprintf(&imports, "import p%d %q\n", i, s.importPath())
		fmt.Fprintf(&handlers, "%q: p%d.Handle,\n", s.importPath(), i)
	}
	p = maps.Clone(p)
	p[path.Join(specimenModule, "main.go")] = fmt.Sprintf("package main\n%svar inputs = %#v\nvar handlers = map[string]func(*http.Request){\n%s}\n%s",
		&imports, inputs, &handlers, recorderSource)
	out, err := goCommand(p.writeModule(t, specimenModule), "run", ".")
	if err != nil {
		t.Fatal(err)
	}
	var all deliveries
	if err := json.Unmarshal([]byte(out), &all); err != nil || len(all) != len(specimens) {
		t.Fatalf("got deliveries of %d of %d specimens, and error %v", len(all), len(specimens), err)
	}
	return all
}

var witnessClause = regexp.MustCompile(quotedText + ` arrives as ` + quotedText)

// witnessOf returns the input that a message says is garbled, and what it becomes.
// A witness for a whole path starts with a slash, which the recorder adds and removes itself.
func witnessOf(found reported) (input, arrived string, ok bool) {
	match := witnessClause.FindStringSubmatch(found.Message)
	if match == nil {
		return "", "", false
	}
	input, inputErr := strconv.Unquote(match[1])
	arrived, arrivedErr := strconv.Unquote(match[2])
	if found.Category == "decoded-reuse" {
		input, arrived = strings.TrimPrefix(input, "/"), strings.TrimPrefix(arrived, "/")
	}
	return input, arrived, inputErr == nil && arrivedErr == nil
}

// garbled describes the inputs that do not arrive intact.
func garbled(arrivals map[string]string) (all []string) {
	for _, input := range slices.Sorted(maps.Keys(arrivals)) {
		if arrivals[input] != input {
			all = append(all, fmt.Sprintf("%q as %q", input, arrivals[input]))
		}
	}
	return all
}

func TestSpecimensWhenRun(t *testing.T) {
	if !*runSpecimens {
		t.Skip("needs -differential.run")
	}
	specimens := chosen(t, slices.Concat(singleSpecimens(), chainedSpecimens(*chainSeed, *chainCount)))
	b := programOf(t, specimens...).compile(t)
	findings, inputs := b.lint(analyzer.Config{}), slices.Clone(awkwardInputs)
	for _, found := range findings {
		if input, _, ok := witnessOf(found); ok && !slices.Contains(inputs, input) {
			inputs = append(inputs, input)
		}
	}
	before := deliver(t, b.source, specimens, inputs)

	t.Run("only bugs garble", func(t *testing.T) {
		for _, s := range specimens {
			arrivals := before[s.importPath()]
			if wrong := garbled(arrivals); s.isTwin != (len(wrong) == 0) || arrivals["plain"] != "plain" {
				t.Errorf("%s garbles %s", s, wrong)
			}
		}
		t.Logf("ran %d specimens on %d inputs", len(specimens), len(inputs))
	})

	t.Run("witnesses", func(t *testing.T) {
		for _, found := range findings {
			input, want, ok := witnessOf(found)
			if got := before[path.Dir(found.file)][input]; !ok {
				t.Errorf("no witness in %s", found)
			} else if got != want || got == input {
				t.Errorf("%q arrives as %q, against %s", input, got, found)
			}
		}
		t.Logf("checked %d findings", len(findings))
	})

	// afterFixes runs the specimens that the fixes change.
	afterFixes := func(t *testing.T, findings []reported) ([]specimen, deliveries) {
		fixed, groups := b.fix(findings), byPackage(findings)
		edited := slices.DeleteFunc(slices.Clone(specimens), func(s specimen) bool { return !hasFix(groups[s.importPath()]) })
		t.Logf("the fixes change %d specimens", len(edited))
		return edited, deliver(t, fixed, edited, inputs)
	}

	t.Run("safe fixes break nothing", func(t *testing.T) {
		edited, after := afterFixes(t, findings)
		for _, s := range edited {
			for _, input := range inputs {
				if got := after[s.importPath()][input]; got != input && before[s.importPath()][input] == input {
					t.Errorf("%s: %q arrived intact, and after the fix as %q", s, input, got)
				}
			}
			if wrong := garbled(after[s.importPath()]); len(wrong) > 0 {
				t.Errorf("%s: after the fix it garbles %s", s, wrong)
			}
		}
	})

	t.Run("all fixes mend their bugs", func(t *testing.T) {
		edited, after := afterFixes(t, b.lint(analyzer.Config{UnsafeFixes: true}))
		for _, s := range edited {
			if wrong := garbled(after[s.importPath()]); !s.isTwin && len(wrong) > 0 {
				t.Errorf("%s: after the fix it garbles %s", s, wrong)
			}
		}
	})
}

func hasFix(findings []reported) bool {
	return slices.ContainsFunc(findings, func(found reported) bool { return len(found.SuggestedFixes) > 0 })
}
