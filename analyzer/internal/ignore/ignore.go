// Package ignore reads the comments that silence findings.
package ignore

import (
	"fmt"
	"go/ast"
	"go/token"
	"math"
	"slices"
	"strings"
)

// A File holds the directives of one source file, and remembers which were used.
type File struct {
	lines      *token.File
	directives []*directive
}

// Parse reads a file's directives, with or without those of the //nolint family.
func Parse(fset *token.FileSet, syntax *ast.File, nolint bool) *File {
	f := &File{lines: fset.File(syntax.FileStart)}
	var code map[int]codeLine
	for _, group := range syntax.Comments {
		for _, comment := range group.List {
			d := parseDirective(comment)
			if d == nil || d.verb == verbNolint && !nolint {
				continue
			}
			if code == nil {
				code = f.codeLines(syntax)
			}
			line, next := f.line(comment.Pos()), f.line(group.End())+1
			switch _, trailing := code[line]; {
			case d.verb == verbFileIgnore:
				d.first, d.last = 1, math.MaxInt
			case trailing:
				d.first, d.last = line, line
			default:
				d.first, d.last = f.line(group.Pos()), max(next-1, code[next].reach)
			}
			f.directives = append(f.directives, d)
		}
	}
	return f
}

// line ignores //line comments, which could put a comment and its code in different files.
func (f *File) line(pos token.Pos) int { return f.lines.PositionFor(pos, false).Line }

// A codeLine is a line on which some syntax starts or ends.
type codeLine struct {
	reach int // the last line of the longest node that starts here
}

func (f *File) codeLines(syntax *ast.File) map[int]codeLine {
	code := make(map[int]codeLine)
	ast.Inspect(syntax, func(n ast.Node) bool {
		if _, comment := n.(*ast.CommentGroup); comment || n == nil {
			return false
		}
		first, last := f.line(n.Pos()), f.line(n.End())
		code[first] = codeLine{max(code[first].reach, last)}
		code[last] = codeLine{max(code[last].reach, last)}
		return true
	})
	return code
}

// Silences reports whether a directive covers a finding of the rule at pos.
func (f *File) Silences(rule string, pos token.Pos) bool {
	line, silenced := f.line(pos), false
	for _, d := range f.directives {
		if d.first <= line && line <= d.last && (d.verb == verbNolint || slices.Contains(d.rules, rule)) {
			d.used[rule], silenced = true, true
		}
	}
	return silenced
}

// A Problem is a directive that is malformed or silences nothing.
type Problem struct {
	Comment *ast.Comment
	Message string
}

// ownRule is the rule that reports Problems. Whether it was needed is not known until afterwards.
const ownRule = "unused-ignore"

// Problems judges the directives once every finding has been shown to [File.Silences].
// A directive is called unused only for rules that ran.
func (f *File) Problems(known []string, ran func(rule string) bool) []Problem {
	var problems []Problem
	for _, d := range f.directives {
		if message := d.problem(known, ran); message != "" {
			problems = append(problems, Problem{d.comment, message})
		}
	}
	return problems
}

func (d *directive) problem(known []string, ran func(rule string) bool) string {
	switch {
	case d.verb == verbNolint: // it may be meant for other linters too
		return ""
	case d.verb != verbIgnore && d.verb != verbFileIgnore:
		return fmt.Sprintf("//%s is not a directive; write //%s or //%s", d.verb, verbIgnore, verbFileIgnore)
	case len(d.rules) == 0:
		return fmt.Sprintf("//%s names no rule, so it silences nothing; write //%[1]s RULE reason", d.verb)
	}
	var unused []string
	for _, rule := range d.rules {
		if !slices.Contains(known, rule) {
			return fmt.Sprintf("//%s names %q, which is not a rule; `urllint rules` lists them", d.verb, rule)
		}
		if rule != ownRule && ran(rule) && !d.used[rule] {
			unused = append(unused, rule)
		}
	}
	switch {
	case len(unused) > 0:
		return fmt.Sprintf("//%s silences no finding of %s; remove it", d.verb, strings.Join(unused, " or "))
	case !d.hasReason:
		return fmt.Sprintf("//%s gives no reason; say after the rule why the code is right", d.verb)
	}
	return ""
}
