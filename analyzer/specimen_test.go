package analyzer_test

import (
	"cmp"
	"fmt"
	"go/format"
	"maps"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A source is text from the request r, and the function that escapes it, if any.
type source struct{ raw, escape string }

func (s source) String() string {
	if s.escape == "" {
		return s.raw
	}
	return s.escape + "(" + s.raw + ")"
}

var (
	formValue    = source{`r.FormValue("q")`, ""}
	queryEscaped = source{`r.FormValue("q")`, "url.QueryEscape"}
	pathEscaped  = source{`r.FormValue("q")`, "url.PathEscape"}
)

// A mistake is a sink with a source that is wrong for it and one that is right.
// The twins differ only before the carriers, so the sink alone cannot tell them apart.
type mistake struct {
	name, rule string
	bug, twin  source
	sink       string
}

const (
	querySink = `http.Get("https://example.com/s?q=" + $in)`
	pathSink  = `http.Get("https://example.com/u/" + $in)`
)

var mistakes = []mistake{
	{"raw_in_query", "unescaped-query", formValue, queryEscaped, querySink},
	{"raw_in_path", "unescaped-path", formValue, pathEscaped, pathSink},
	{"query_escape_in_path", "query-escape-in-path", queryEscaped, pathEscaped, pathSink},
	{"path_escape_in_query", "path-escape-in-query", pathEscaped, queryEscaped, querySink},
	{"escaped_in_values", "double-encode", queryEscaped, formValue,
		`values := url.Values{}; values.Set("q", $in); http.Get("https://example.com/s?" + values.Encode())`},
	{"escaped_in_path_field", "double-encode", pathEscaped, formValue,
		`u := url.URL{Scheme: "https", Host: "example.com"}; u.Path = "/u/" + $in; http.Get(u.String())`},
	{"decoded_twice", "double-decode", formValue, queryEscaped,
		`plain, _ := url.QueryUnescape($in); http.Get("https://example.com/s?q=" + url.QueryEscape(plain))`},
	{"decoded_path_reused", "decoded-reuse", source{"r.URL.Path", ""}, source{"r.URL.EscapedPath()", ""},
		`http.Get("https://example.com/v2" + $in)`},
}

// A link is a carrier in a chain.
type link struct {
	carrier
	imported bool // its helpers are in a package of their own
}

func (l link) String() string {
	if l.imported {
		return l.name + ".lib"
	}
	return l.name
}

func (l link) escapes() bool { return strings.Contains(l.code, "$escape") }

func allLinks() (all []link) {
	for _, c := range carriers {
		all = append(all, link{c, false})
		if c.helpers != "" {
			all = append(all, link{c, true})
		}
	}
	return all
}

// A specimen is a package whose function Handle sends a mistake's source through a chain to its sink.
type specimen struct {
	mistake
	chain  []link
	isTwin bool
}

const specimenModule = "specimens"

// String returns a name such as raw_in_query/pointer-setter.lib/bug.
func (s specimen) String() string {
	var names []string
	for _, l := range s.chain {
		names = append(names, l.String())
	}
	twin := "bug"
	if s.isTwin {
		twin = "twin"
	}
	return path.Join(s.name, strings.Join(names, "-"), twin)
}

func (s specimen) importPath() string { return path.Join(specimenModule, s.String()) }

func bugAndTwin(m mistake, chain ...link) []specimen {
	return []specimen{{m, chain, false}, {m, chain, true}}
}

// singleSpecimens puts every mistake behind every carrier.
func singleSpecimens() (all []specimen) {
	for _, l := range allLinks() {
		for _, m := range mistakes {
			all = append(all, bugAndTwin(m, l)...)
		}
	}
	return all
}

// chainedSpecimens puts the mistakes, in turn, behind n different chains of two to four carriers.
func chainedSpecimens(seed uint64, n int) (all []specimen) {
	random, seen := rand.New(rand.NewPCG(seed, 0)), map[string]bool{}
	first, later := allLinks(), slices.DeleteFunc(allLinks(), link.escapes)
	for len(seen) < n {
		chain := []link{first[random.IntN(len(first))]}
		for range 1 + random.IntN(3) {
			chain = append(chain, later[random.IntN(len(later))])
		}
		if twins := bugAndTwin(mistakes[len(seen)%len(mistakes)], chain...); !seen[twins[0].String()] {
			seen[twins[0].String()] = true
			all = append(all, twins...)
		}
	}
	return all
}

// body returns the statements of Handle.
func (s specimen) body() string {
	value, decoy := s.bug, s.twin
	if s.isTwin {
		value, decoy = decoy, value
	}
	body := "$rest"
	if !s.chain[0].escapes() {
		body = "v0 := " + value.String() + "\n$rest"
	}
	for i, l := range s.chain {
		code, qualifier := l.code, ""
		if !strings.Contains(code, "$rest") {
			code += "\n$rest"
		}
		if l.imported {
			qualifier = "lib_" + l.name + "."
		}
		body = strings.Replace(body, "$rest", strings.NewReplacer(
			"$in", fmt.Sprint("v", i), "$out", fmt.Sprint("v", i+1), "#", fmt.Sprint(i+1), "@", qualifier, "$rest", "\n$rest\n",
			"$decoy", decoy.String(), "$raw", value.raw, "$escape", cmp.Or(value.escape, "keep"),
		).Replace(code), 1)
	}
	return strings.Replace(body, "$rest", strings.ReplaceAll(s.sink, "$in", fmt.Sprint("v", len(s.chain))), 1)
}

// addTo adds the specimen's files to p. Specimens share only the packages of imported helpers.
func (s specimen) addTo(tb testing.TB, p program) {
	var helpers []string
	for _, l := range s.chain {
		if lib := path.Join(specimenModule, "lib_"+l.name, "lib.go"); l.imported && p[lib] == "" {
			p[lib] = goFile(tb, "lib_"+l.name, l.helpers)
		}
		if !l.imported && l.helpers != "" && !slices.Contains(helpers, l.helpers) {
			helpers = append(helpers, l.helpers)
		}
	}
	body := s.body()
	if strings.Contains(body, "keep") {
		helpers = append(helpers, "func keep(s string) string { return s }")
	}
	if len(helpers) > 0 {
		p[s.importPath()+"/helpers.go"] = goFile(tb, "app", strings.Join(helpers, "\n"))
	}
	p[s.importPath()+"/handle.go"] = goFile(tb, "app", "func Handle(r *http.Request) {\n"+body+"\n}")
}

func programOf(tb testing.TB, specimens ...specimen) program {
	p := program{}
	for _, s := range specimens {
		s.addTo(tb, p)
	}
	return p
}

var packageQualifier = regexp.MustCompile(`\b(bytes|cmp|context|fmt|http|iter|maps|slices|strings|url|lib_\w+)\.[A-Z]`)

// goFile returns formatted declarations, importing the packages that they name.
func goFile(tb testing.TB, name, declarations string) string {
	imports := map[string]bool{}
	for _, match := range packageQualifier.FindAllStringSubmatch(declarations, -1) {
		importPath := match[1]
		if importPath == "http" || importPath == "url" {
			importPath = "net/" + importPath
		} else if strings.HasPrefix(importPath, "lib_") {
			importPath = path.Join(specimenModule, importPath)
		}
		imports[fmt.Sprintf("import %q\n", importPath)] = true
	}
	text := "package " + name + "\n" + strings.Join(slices.Sorted(maps.Keys(imports)), "") + declarations
	formatted, err := format.Source([]byte(text))
	if err != nil {
		tb.Fatalf("%v in\n%s", err, text)
	}
	return string(formatted)
}
