package analyzer_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/urllint/urllint/analyzer"
)

// reordered returns p with the files of each package, and the declarations of each file, in another order.
func (p program) reordered(t *testing.T, reorder func([]string)) program {
	names, moved := slices.Sorted(maps.Keys(p)), program{}
	reorder(names)
	for i, name := range names {
		header, declarations := splitDeclarations(t, p[name])
		reorder(declarations)
		// Files are compiled in the order of their names.
		moved[fmt.Sprintf("%s/%05d%s", path.Dir(name), i, path.Base(name))] = header + strings.Join(declarations, "")
	}
	return moved
}

// splitDeclarations cuts a file after its imports and after each declaration, at line ends so that comments stay with their code.
func splitDeclarations(t *testing.T, text string) (header string, declarations []string) {
	text += "\n"
	file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	lineEnd := func(node ast.Node) int {
		offset := int(node.End() - file.FileStart)
		return offset + strings.IndexByte(text[offset:], '\n') + 1
	}
	done := lineEnd(file.Name)
	header = text[:done]
	for _, declaration := range file.Decls {
		end := lineEnd(declaration)
		if d, ok := declaration.(*ast.GenDecl); ok && d.Tok == token.IMPORT {
			header = text[:end]
		} else {
			declarations = append(declarations, text[done:end])
		}
		done = end
	}
	return header, declarations
}

// placelessFindings counts the findings of both tiers under descriptions that hold no file name or line number.
func (p program) placelessFindings(t *testing.T) map[string]int {
	b, counts := p.compile(t), map[string]int{}
	for _, strict := range []bool{false, true} {
		for _, found := range b.lint(analyzer.Config{Strict: strict, UnsafeFixes: true}) {
			line := strings.TrimSpace(strings.Split(p[found.file], "\n")[found.line-1])
			text := fmt.Sprintf("%s, strict %t: %s\n\tat %s", path.Dir(found.file), strict, found.Message, line)
			for _, fix := range found.SuggestedFixes {
				text += "\n\tfix: " + fix.Message
			}
			counts[text]++
		}
	}
	return counts
}

// pastTheBounds has a field that lands in more ways than another package is told of, and one of them is a mistake.
func pastTheBounds() program {
	lib := "package lib\n\nimport (\n\"net/http\"\n\"net/url\"\n\"strings\"\n)\n\ntype T struct{ F string }\n"
	lib += "func Set(t *T, v url.Values) { v.Set(\"k\", t.F) }\n"
	for i := range 40 {
		lib += fmt.Sprintf("func Get%d(t *T) { http.Get(\"https://h/?q=\" + strings.ReplaceAll(t.F, \"%d\", \"\")) }\n", i, i)
	}
	return program{"m/lib/lib.go": lib, "m/app/app.go": `package app

import (
	"net/url"

	"m/lib"
)

func New(s string) *lib.T { return &lib.T{F: url.QueryEscape(s)} }
`}
}

func TestFindingsDoNotDependOnOrder(t *testing.T) {
	// Only a chain's own helpers give it more than one declaration.
	chains := slices.DeleteFunc(chainedSpecimens(*chainSeed, *chainCount/2), func(s specimen) bool {
		return !slices.ContainsFunc(s.chain, func(l link) bool { return l.helpers != "" && !l.imported })
	})
	for name, p := range map[string]program{
		"chains": programOf(t, chains...),
		"bounds": pastTheBounds(),
		"corpus": readProgram(t, "corpus", "cases"),
		"probes": readProgram(t, "probes", "probes"),
	} {
		t.Run(name, func(t *testing.T) {
			want := p.placelessFindings(t)
			if len(want) == 0 {
				t.Fatal("there are no findings to compare")
			}
			random := rand.New(rand.NewPCG(*chainSeed, 0))
			for order, reorder := range map[string]func([]string){
				"reversed": slices.Reverse[[]string], // which, unlike a shuffle, swaps every pair
				"shuffled": func(s []string) { random.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] }) },
			} {
				got := p.reordered(t, reorder).placelessFindings(t)
				either := maps.Clone(want)
				maps.Copy(either, got)
				for _, text := range slices.Sorted(maps.Keys(either)) {
					if got[text] != want[text] {
						t.Errorf("%d as written, %d when %s: %s", want[text], got[text], order, text)
					}
				}
			}
		})
	}
}
