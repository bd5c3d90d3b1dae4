package driver

import (
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"math/bits"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A constrained file is one that only some configurations include.
type constrained struct {
	path     string
	needs    []constraint.Expr // all must hold
	switches []string          // the tags among them that can be turned on and off
	// idle is set if analysing it can give nothing: it is generated, or like a tools.go it only imports.
	idle      bool
	isProgram bool // it has a main function
}

var mainFunction = regexp.MustCompile(`(?m)^func main\(`)

// maxSwitches bounds the search for a file's configuration.
const maxSwitches = 8

func readConstraints(path string, text []byte) *constrained {
	file := &constrained{path: path}
	for _, tag := range tagsInName(filepath.Base(path)) {
		file.require(&constraint.TagExpr{Tag: tag})
	}
	// The go command will say what is wrong with a header that does not parse.
	syntax, err := parser.ParseFile(token.NewFileSet(), path, text, parser.ImportsOnly|parser.ParseComments|parser.SkipObjectResolution)
	for _, line := range constraintLines(syntax) {
		if expr, err := constraint.Parse(line); err == nil {
			file.require(expr)
		}
	}
	if slices.ContainsFunc(syntax.Imports, func(spec *ast.ImportSpec) bool { return importPath(spec) == "C" }) {
		file.require(&constraint.TagExpr{Tag: "cgo"})
	}
	file.idle = err == nil && (ast.IsGenerated(syntax) || !hasCode(text[min(int(syntax.End()-syntax.FileStart), len(text)):]))
	file.isProgram = syntax.Name.Name == "main" && mainFunction.Match(text)
	return file
}

// tagsInName returns the system and architecture of a name such as file_windows_amd64_test.go.
func tagsInName(name string) (tags []string) {
	name, _, _ = strings.Cut(name, ".")
	words := strings.Split(strings.TrimSuffix(name, "_test"), "_")[1:]
	for _, known := range [][]string{architectures, systems} {
		if last := len(words) - 1; last >= 0 && slices.Contains(known, words[last]) {
			tags, words = append(tags, words[last]), words[:last]
		}
	}
	return tags
}

// constraintLines returns the //go:build line, or failing that the +build lines.
func constraintLines(syntax *ast.File) (lines []string) {
	for _, group := range syntax.Comments {
		for _, comment := range group.List {
			switch {
			case comment.Pos() > syntax.Package:
			case constraint.IsGoBuild(comment.Text):
				return []string{comment.Text}
			case constraint.IsPlusBuild(comment.Text) && group != syntax.Doc:
				lines = append(lines, comment.Text)
			}
		}
	}
	return lines
}

func hasCode(src []byte) bool {
	for i := 0; i < len(src); i = tokenEnd(src, i) {
		if c := src[i]; !isSpace(c) && c != '/' && c != ';' {
			return true
		}
	}
	return false
}

func (f *constrained) require(expr constraint.Expr) {
	f.needs = append(f.needs, expr)
	expr.Eval(func(tag string) bool { // it visits every tag
		if isSwitch(tag) && !slices.Contains(f.switches, tag) && len(f.switches) < maxSwitches {
			f.switches = append(f.switches, tag)
		}
		return false
	})
}

func (f *constrained) includedIn(c configuration) bool {
	return !slices.ContainsFunc(f.needs, func(expr constraint.Expr) bool { return !expr.Eval(c.satisfies) })
}

// configurations returns, for each system on which the file can be built, the configuration that
// is closest to host. If host's own system is one of them, the others have nothing to add.
func (f *constrained) configurations(host configuration) (found []configuration) {
	subsets := make([]uint, 1<<len(f.switches))
	for i := range subsets {
		subsets[i] = uint(i)
	}
	slices.SortStableFunc(subsets, func(a, b uint) int { return bits.OnesCount(a) - bits.OnesCount(b) })
	for port := range host.onEachPort() {
		if len(found) > 0 && (found[0].goos == host.goos || found[len(found)-1].goos == port.goos) {
			continue
		}
		for _, subset := range subsets {
			c := port
			for i, tag := range f.switches {
				if subset>>i&1 != 0 {
					c = c.toggled(tag)
				}
			}
			if c != host && f.includedIn(c) {
				found = append(found, c)
				break
			}
		}
	}
	return found
}
