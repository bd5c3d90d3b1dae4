package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Qualify returns how to write a member of a package at pos, and imports the package if need be.
func (c *Change) Qualify(importPath, member string, pos token.Pos) string {
	scope := c.pass.Pkg.Scope().Innermost(pos)
	if scope == nil {
		c.Fail()
		return member
	}
	for _, spec := range c.syntax.Imports {
		name := c.pass.TypesInfo.PkgNameOf(spec)
		if name == nil || name.Imported().Path() != importPath {
			continue
		}
		if _, visible := scope.LookupParent(name.Name(), pos); visible == name {
			c.needs[name] = true
			return name.Name() + "." + member
		}
		if _, visible := scope.LookupParent(member, pos); name.Name() == "." && visible != nil && visible.Pkg() == name.Imported() {
			c.needs[name] = true
			return member
		}
	}
	// The name must suit the whole file, so that every fix adds the same line.
	name, spec := path.Base(importPath), strconv.Quote(importPath)
	if c.isTaken(name) {
		for name = strings.ReplaceAll(importPath, "/", ""); c.isTaken(name); {
			name += "pkg"
		}
		spec = name + " " + spec
	}
	c.addImport(importPath, spec)
	return name + "." + member
}

func (c *Change) isTaken(name string) bool {
	if c.pass.Pkg.Scope().Lookup(name) != nil {
		return true
	}
	for _, spec := range c.syntax.Imports {
		if imported := c.pass.TypesInfo.PkgNameOf(spec); imported != nil && imported.Name() == name {
			return true
		}
	}
	for n := range ast.Preorder(c.syntax) {
		if id, ok := n.(*ast.Ident); ok && id.Name == name {
			if obj := c.pass.TypesInfo.ObjectOf(id); obj != nil && obj.Parent() != nil {
				return true
			}
		}
	}
	return false
}

func (c *Change) addImport(importPath, spec string) {
	pos, text := c.importLine(importPath, spec)
	for i, earlier := range c.shared {
		if earlier.Pos == pos {
			// Two insertions at one place have no order, so they become one.
			if !strings.Contains(string(earlier.NewText), text) {
				at := slices.IndexFunc(c.edits, func(e analysis.TextEdit) bool { return e.Pos == pos && e.End == pos })
				c.shared[i].NewText = []byte(min(string(earlier.NewText), text) + max(string(earlier.NewText), text))
				c.edits[at] = c.shared[i]
			}
			return
		}
	}
	c.Replace(pos, pos, text)
	c.shared = append(c.shared, c.edits[len(c.edits)-1])
}

// importLine returns where an import goes, in order among the first group, and its text.
func (c *Change) importLine(importPath, spec string) (token.Pos, string) {
	var last ast.Node = c.syntax.Name
	for _, decl := range c.importDecls() {
		last = decl
		if len(decl.Specs) == 0 || c.lineStart(decl.Specs[0].Pos()) < decl.Pos() || c.LineEnd(decl.Specs[len(decl.Specs)-1].End()) > decl.Rparen {
			continue
		}
		after := c.LineEnd(decl.Lparen)
		for i, other := range decl.Specs {
			otherPath, _ := strconv.Unquote(other.(*ast.ImportSpec).Path.Value)
			if otherPath > importPath || i > 0 && c.tokens.Line(other.Pos()) > c.tokens.Line(after)+1 {
				break
			}
			after = c.LineEnd(other.End())
		}
		return after, c.lineBreak() + "\t" + spec
	}
	text := c.lineBreak() + "import " + spec
	if last == c.syntax.Name {
		text = c.lineBreak() + text
	}
	if end := c.LineEnd(last.End()); !c.hasCodeBetween(last.End(), end) {
		return end, text
	}
	return last.End(), text
}

func (c *Change) hasCodeBetween(pos, end token.Pos) bool {
	rest := strings.TrimSpace(string(c.source[c.tokens.Offset(pos):c.tokens.Offset(end)]))
	return rest != "" && !strings.HasPrefix(rest, "//")
}

func (c *Change) importDecls() []*ast.GenDecl {
	var all []*ast.GenDecl
	for _, decl := range c.syntax.Decls {
		if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.IMPORT {
			all = append(all, decl)
		}
	}
	return all
}

func (c *Change) removeImports() {
	for _, decl := range c.importDecls() {
		for _, spec := range decl.Specs {
			if name := c.pass.TypesInfo.PkgNameOf(spec.(*ast.ImportSpec)); slices.Contains(c.dropped, name) {
				c.removeImport(decl, spec, name)
			}
		}
	}
}

func (c *Change) removeImport(decl *ast.GenDecl, spec ast.Spec, name *types.PkgName) {
	switch {
	case !decl.Lparen.IsValid():
		c.Delete(decl)
	case c.ownsLines(spec):
		// From the end of the line before, as an insertion is, so that the two never cross.
		c.Replace(c.lineStart(spec.Pos())-token.Pos(len(c.lineBreak())), c.LineEnd(spec.End()), "")
	case c.hasCodeBetween(spec.End(), c.LineEnd(spec.End())):
		c.Replace(spec.Pos(), spec.End(), "_ "+strconv.Quote(name.Imported().Path()))
	default:
		c.Replace(spec.Pos(), spec.End(), "")
	}
	// An import added at the edge of the one removed takes its place.
	removal := c.edits[len(c.edits)-1]
	for i, e := range c.edits[:len(c.edits)-1] {
		if e.Pos == e.End && removal.Pos <= e.Pos && e.Pos <= removal.End {
			c.edits[len(c.edits)-1].NewText = e.NewText
			if !decl.Lparen.IsValid() {
				c.edits[len(c.edits)-1] = analysis.TextEdit{Pos: decl.Pos(), End: decl.End(), NewText: []byte(strings.TrimSpace(string(e.NewText)))}
			}
			c.edits = slices.Delete(c.edits, i, i+1)
			break
		}
	}
}
