package tmpl

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// An Embed is a variable with a go:embed directive.
type Embed struct {
	Var      *types.Var
	Name     *ast.Ident
	patterns []string
}

var embedPattern = regexp.MustCompile("\"[^\"]*\"|`[^`]*`|\\S+")

func (l *Library) index() {
	if l.values != nil {
		return
	}
	l.values = map[types.Object]ast.Expr{}
	for _, file := range l.Syntax {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.GenDecl); ok && (decl.Tok == token.CONST || decl.Tok == token.VAR) {
				l.indexDeclaration(decl)
			}
		}
	}
}

func (l *Library) indexDeclaration(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		for i, name := range spec.Names {
			if decl.Tok == token.CONST && i < len(spec.Values) && l.Info.Defs[name] != nil {
				l.values[l.Info.Defs[name]] = spec.Values[i]
			}
			v, _ := l.Info.Defs[name].(*types.Var)
			if patterns := append(embedPatterns(decl.Doc), embedPatterns(spec.Doc)...); v != nil && len(patterns) > 0 {
				l.embeds = append(l.embeds, Embed{v, name, patterns})
			}
		}
	}
}

func embedPatterns(doc *ast.CommentGroup) (patterns []string) {
	if doc == nil {
		return nil
	}
	for _, comment := range doc.List {
		if list, ok := strings.CutPrefix(comment.Text, "//go:embed "); ok {
			for _, pattern := range embedPattern.FindAllString(list, -1) {
				patterns = append(patterns, strings.TrimPrefix(strings.Trim(pattern, "\"`"), "all:"))
			}
		}
	}
	return patterns
}

// Embeds returns the package's own embedded variables.
func (l *Library) Embeds() []Embed {
	l.index()
	return l.embeds
}

// Embedded returns the files in a variable. Of another package's, whose directive is out of sight, that is all in its directory.
func (l *Library) Embedded(v *types.Var) (paths []string) {
	if v.Pkg() != l.Pkg {
		return l.Glob(l.DirOf(v.Pkg()), "**")
	}
	for _, embed := range l.Embeds() {
		if embed.Var != v {
			continue
		}
		for _, pattern := range embed.patterns {
			paths = slices.Concat(paths, l.Glob(l.Dir, pattern), l.Glob(l.Dir, pattern+"/*/**"), l.Glob(l.Dir, pattern+"/*"))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// root returns the directory of the package's module, or its own if that is not known.
func (l *Library) root() string {
	below, ok := strings.CutPrefix(l.Pkg.Path(), l.Module)
	if root, isBelow := strings.CutSuffix(l.Dir, filepath.FromSlash(below)); ok && isBelow && l.Module != "" {
		return root
	}
	return l.Dir
}

// Relative returns a path as it is written from the root of the module.
func (l *Library) Relative(file string) string {
	if relative, err := filepath.Rel(l.root(), file); err == nil {
		file = relative
	}
	return filepath.ToSlash(file)
}

// DirOf returns the directory of a package of the same module, or "".
func (l *Library) DirOf(pkg *types.Package) string {
	if pkg == l.Pkg {
		return l.Dir
	}
	if below, ok := strings.CutPrefix(pkg.Path()+"/", l.Module+"/"); ok {
		return filepath.Join(l.root(), below)
	}
	return ""
}

// OnDisk returns the files that a relative pattern matches when the program runs. Where it runs is not
// known, so the package's directory is tried, and then each one above it in the module.
func (l *Library) OnDisk(pattern string) []string {
	for dir := l.Dir; !path.IsAbs(pattern) && len(dir) >= len(l.root()); dir = filepath.Dir(dir) {
		if found := l.Glob(dir, pattern); len(found) > 0 || dir == filepath.Dir(dir) {
			return found
		}
	}
	return nil
}

// Glob returns the files of the module that match a pattern from dir, in which ** crosses directories.
func (l *Library) Glob(dir, pattern string) []string {
	base, rest := doublestar.SplitPattern(path.Clean(pattern))
	if relative := l.Relative(filepath.Join(dir, base)); dir == "" || !filepath.IsLocal(relative) {
		return nil
	}
	depth := strings.Count(rest, "/")
	if strings.Contains(rest, "**") {
		const deepest = 8
		depth = deepest
	}
	return l.search(filepath.Join(dir, base), "", rest, depth)
}

func (l *Library) search(base, below, pattern string, depth int) (found []string) {
	files, dirs := l.Reader.ReadDir(filepath.Join(base, below))
	for _, name := range files {
		if matches, _ := doublestar.Match(pattern, path.Join(below, name)); matches {
			found = append(found, filepath.Join(base, below, name))
		}
	}
	for _, name := range dirs {
		if depth > 0 && name != "node_modules" && name != "vendor" && name != "testdata" && name[0] != '.' {
			found = append(found, l.search(base, path.Join(below, name), pattern, depth-1)...)
		}
	}
	return found
}
