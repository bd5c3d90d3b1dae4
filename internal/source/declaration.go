package source

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"sort"
	"strings"
)

func (f *File) parse() *ast.File {
	if f.syntax == nil {
		// A file with syntax errors still gives a partial tree.
		f.syntax, _ = parser.ParseFile(token.NewFileSet(), "", append([]byte{}, f.Text...), parser.SkipObjectResolution)
	}
	return f.syntax
}

// declarationAt returns the top-level function, or the variables or constants, that hold offset, or nil.
func (f *File) declarationAt(offset int) ast.Node {
	pos := token.Pos(offset + 1)
	switch decl := enclosing(f.parse().Decls, pos).(type) {
	case *ast.FuncDecl:
		return decl
	case *ast.GenDecl:
		if spec, ok := enclosing(decl.Specs, pos).(*ast.ValueSpec); ok {
			return spec
		}
	}
	return nil
}

func enclosing[N ast.Node](nodes []N, pos token.Pos) ast.Node {
	i := sort.Search(len(nodes), func(i int) bool { return nodes[i].End() > pos })
	if i == len(nodes) || nodes[i].Pos() > pos {
		return nil
	}
	return nodes[i]
}

func nameOf(decl ast.Node) string {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv.NumFields() == 0 {
			return decl.Name.Name
		}
		receiver, _, _ := strings.Cut(types.ExprString(decl.Recv.List[0].Type), "[")
		return strings.TrimPrefix(receiver, "*") + "." + decl.Name.Name
	case *ast.ValueSpec:
		return decl.Names[0].Name
	}
	return ""
}

// Declares reports whether the file has a declaration that a [Mark] would give this name.
func (f *File) Declares(name string) bool {
	if f.declared == nil {
		f.declared = map[string]bool{"": f.Exists}
		for _, decl := range f.parse().Decls {
			if group, ok := decl.(*ast.GenDecl); ok {
				for _, spec := range group.Specs {
					f.declared[nameOf(spec)] = true
				}
			}
			f.declared[nameOf(decl)] = true
		}
	}
	return f.declared[name]
}
