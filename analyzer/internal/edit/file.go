// Package edit makes source edits that keep a file compiling: each adds and removes its own
// imports, and the edits accepted for one file can be applied in any combination.
package edit

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// A File is a source file and the changes accepted for it so far.
type File struct {
	pass   *analysis.Pass
	syntax *ast.File
	tokens *token.File
	source []byte

	reads    map[types.Object][]token.Pos // of each import and local variable
	accepted []*Change
	declared []declaration
}

// Open returns the file, or nil if it is not the file on disk, as with the output of cgo.
func Open(pass *analysis.Pass, syntax *ast.File) *File {
	tokens := pass.Fset.File(syntax.FileStart)
	if tokens == nil || pass.ReadFile == nil || ast.IsGenerated(syntax) {
		return nil
	}
	source, err := pass.ReadFile(tokens.Name())
	if err != nil || len(source) != tokens.Size() {
		return nil
	}
	f := &File{pass: pass, syntax: syntax, tokens: tokens, source: source}
	f.findReads()
	return f
}

func (f *File) findReads() {
	f.reads = map[types.Object][]token.Pos{}
	dotted := map[*types.Package]types.Object{}
	for _, spec := range f.syntax.Imports {
		if name := f.pass.TypesInfo.PkgNameOf(spec); name != nil && name.Name() == "." {
			dotted[name.Imported()] = name
		}
	}
	assigned := map[ast.Expr]bool{}
	for n := range ast.Preorder(f.syntax) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, place := range n.Lhs {
				assigned[place] = true
			}
		case *ast.Ident:
			obj := f.pass.TypesInfo.Uses[n]
			if obj == nil {
				continue
			}
			if name := dotted[obj.Pkg()]; name != nil && obj.Parent() == obj.Pkg().Scope() {
				obj = name
			}
			_, isImport := obj.(*types.PkgName)
			if v, ok := obj.(*types.Var); isImport || ok && v.Kind() == types.LocalVar && !assigned[n] {
				f.reads[obj] = append(f.reads[obj], n.Pos())
			}
		}
	}
}

// Text returns the source of a node.
func (f *File) Text(n ast.Node) string {
	return string(f.source[f.tokens.Offset(n.Pos()):f.tokens.Offset(n.End())])
}

// NewLine returns a line break and the indentation of the line that pos is on.
func (f *File) NewLine(pos token.Pos) string {
	line := f.source[f.tokens.Offset(f.lineStart(pos)):]
	return f.lineBreak() + string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

func (f *File) lineBreak() string {
	if i := bytes.IndexByte(f.source, '\n'); i > 0 && f.source[i-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

func (f *File) lineStart(pos token.Pos) token.Pos {
	return f.tokens.Pos(bytes.LastIndexByte(f.source[:f.tokens.Offset(pos)], '\n') + 1)
}

// LineEnd returns the position before the line break that follows pos.
func (f *File) LineEnd(pos token.Pos) token.Pos {
	line, _, _ := bytes.Cut(f.source[f.tokens.Offset(pos):], []byte("\n"))
	return pos + token.Pos(len(bytes.TrimSuffix(line, []byte("\r"))))
}

// ownsLines reports whether nothing else is on the lines of n.
func (f *File) ownsLines(n ast.Node) bool {
	before := f.source[f.tokens.Offset(f.lineStart(n.Pos())):f.tokens.Offset(n.Pos())]
	after := f.source[f.tokens.Offset(n.End()):f.tokens.Offset(f.LineEnd(n.End()))]
	return len(bytes.TrimSpace(before))+len(bytes.TrimSpace(after)) == 0
}

// Accept returns the edits of c, or nil if it would lose a comment, leave a variable unused,
// or not compile together with a change accepted before. Such a change can be made afterwards.
func (f *File) Accept(c *Change) []analysis.TextEdit {
	if len(c.edits) == 0 || c.failed || slices.ContainsFunc(f.syntax.Comments, func(g *ast.CommentGroup) bool { return c.removes(g.Pos()) }) {
		return nil
	}
	all := append(slices.Clip(f.accepted), c)
	for obj := range f.reads {
		if name, isImport := obj.(*types.PkgName); isImport && f.isOrphaned(obj, c) && !c.needs[name] {
			c.dropped = append(c.dropped, name)
		} else if f.isOrphaned(obj, all...) && slices.ContainsFunc(f.reads[obj], c.removes) && !c.needs[obj] {
			return nil
		}
	}
	c.removeImports()
	if c.failed || slices.ContainsFunc(f.accepted, c.conflicts) {
		return nil
	}
	f.accepted = all
	slices.SortStableFunc(c.edits, func(a, b analysis.TextEdit) int { return int(a.Pos - b.Pos) })
	return c.edits
}

func (f *File) isOrphaned(obj types.Object, changes ...*Change) bool {
	for _, pos := range f.reads[obj] {
		if !slices.ContainsFunc(changes, func(c *Change) bool { return c.removes(pos) && !c.needs[obj] }) {
			return false
		}
	}
	return true
}
