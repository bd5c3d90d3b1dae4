package edit

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
)

// Others is the files of a package that this build leaves out: those of other build
// configurations, and its tests if they are not loaded. They are read when first asked about.
type Others struct {
	scan func() otherNames
}

type otherNames struct {
	declared, mentioned map[string]bool
	unreadable          bool // some file is, so it may hold any name
}

// OtherFiles returns the files that are left out of the pass. Make one for a pass, and share it.
func OtherFiles(pass *analysis.Pass) *Others {
	return &Others{sync.OnceValue(func() otherNames { return scanOthers(pass) })}
}

// Declares reports whether a left-out file may declare the name at package level.
func (o *Others) Declares(name string) bool { return o.scan().unreadable || o.scan().declared[name] }

// Mentions reports whether an identifier of that name may appear in a left-out file that is not a test.
func (o *Others) Mentions(name string) bool { return o.scan().unreadable || o.scan().mentioned[name] }

func scanOthers(pass *analysis.Pass) otherNames {
	names := otherNames{declared: map[string]bool{}, mentioned: map[string]bool{}}
	for _, path := range pass.IgnoredFiles {
		if !strings.HasSuffix(path, ".go") {
			continue
		}
		source, err := readFile(pass, path)
		if err != nil {
			names.unreadable = true
			continue
		}
		// A file with syntax errors still gives a partial tree.
		file, _ := parser.ParseFile(token.NewFileSet(), path, source, parser.SkipObjectResolution)
		if file.Name.Name != pass.Pkg.Name() { // a generator, or an external test
			continue
		}
		names.addDeclarations(file)
		if !strings.HasSuffix(path, "_test.go") {
			names.addMentions(file)
		}
	}
	return names
}

func (o *otherNames) addDeclarations(file *ast.File) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				o.declared[decl.Name.Name] = true
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					o.declared[spec.Name.Name] = true
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						o.declared[name.Name] = true
					}
				}
			}
		}
	}
}

func (o *otherNames) addMentions(file *ast.File) {
	for _, decl := range file.Decls {
		for n := range ast.Preorder(decl) {
			if id, ok := n.(*ast.Ident); ok {
				o.mentioned[id.Name] = true
			}
		}
	}
}
