package analyzer

import (
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/urllint/urllint/analyzer/internal/edit"
)

// checkAPIs returns an error that names each entry that is about the package, or about one that it
// imports from another module, and matches nothing there. Such an entry would do nothing, silently.
func (c *Config) checkAPIs(pass *analysis.Pass) error {
	if c.AllowUnmatchedAPIs || len(c.APIs) == 0 || len(pass.TypeErrors) > 0 || standard(pass) {
		return nil
	}
	module := ""
	if pass.Module != nil {
		module = pass.Module.Path
	}
	var unmatched []string
	for _, a := range c.APIs {
		if name, ok := a.nameIn(pass.Pkg); ok {
			if err := a.match(pass.Pkg, name); err != nil && !inAnotherBuild(pass, name) {
				unmatched = append(unmatched, err.Error())
			}
		}
		for _, imported := range pass.Pkg.Imports() {
			// An importer is not shown all that is unexported.
			if name, ok := a.nameIn(imported); ok && !strings.HasPrefix(imported.Path()+"/", module+"/") && token.IsExported(name) {
				if err := a.match(imported, name); err != nil {
					unmatched = append(unmatched, err.Error())
				}
			}
		}
	}
	if len(unmatched) == 0 {
		return nil
	}
	return errors.New(strings.Join(unmatched, ". Also, "))
}

// gopkg.in/yaml.v3.Node is not a member of gopkg.in/yaml.
var majorVersion = regexp.MustCompile(`^v\d+\.`)

// nameIn returns "Func", "Type" or "Type.Member", if the entry is about pkg.
func (a API) nameIn(pkg *types.Package) (string, bool) {
	name, ok := strings.CutPrefix(a.Name, pkg.Path()+".")
	return name, ok && name != "" && !strings.Contains(name, "/") && !majorVersion.MatchString(name)
}

func (a API) match(pkg *types.Package, name string) error {
	owner, member, isMember := strings.Cut(name, ".")
	obj := pkg.Scope().Lookup(owner)
	if obj == nil {
		return fmt.Errorf("the apis entry %s matches nothing: %s has no %s", a.Name, pkg.Path(), owner)
	}
	if alias, ok := obj.(*types.TypeName); ok && alias.IsAlias() {
		return fmt.Errorf("the apis entry %s matches nothing: %s is an alias; name %s instead", a.Name, owner, types.Unalias(obj.Type()))
	}
	if isMember {
		if obj = ownMember(obj, member); obj == nil {
			return fmt.Errorf("the apis entry %s matches nothing: %s declares no method or field %s", a.Name, owner, member)
		}
	}
	if a.Role != TakesText && a.Role != TakesURL {
		return nil
	}
	count := 0
	if signature, ok := obj.Type().Underlying().(*types.Signature); ok {
		count = signature.Params().Len()
	} else if field, ok := obj.(*types.Var); ok && field.IsField() {
		count = 1 // what is assigned to it
	}
	if a.Param >= count {
		return fmt.Errorf("the apis entry %s matches nothing: %s has no param %d; they count from 0", a.Name, name, a.Param)
	}
	return nil
}

// ownMember passes over promoted members, which go by the name of the type that declares them.
func ownMember(owner types.Object, name string) types.Object {
	if _, isType := owner.(*types.TypeName); !isType {
		return nil
	}
	obj, path, _ := types.LookupFieldOrMethod(owner.Type(), true, owner.Pkg(), name)
	if methods, ok := owner.Type().Underlying().(*types.Interface); ok {
		if !slices.ContainsFunc(slices.Collect(methods.ExplicitMethods()), func(m *types.Func) bool { return m == obj }) {
			return nil
		}
	}
	if len(path) != 1 {
		return nil
	}
	return obj
}

// inAnotherBuild reports whether a file that this build leaves out may declare the name. It goes to
// the disk, because drivers do not list such files for a package that they analyse only for its facts.
func inAnotherBuild(pass *analysis.Pass, name string) bool {
	dir, analysed := sourceDirectory(pass), map[string]bool{}
	for _, file := range pass.Files {
		path, _ := sourceName(pass.Fset, file)
		analysed[path] = true
	}
	whole := &analysis.Pass{Pkg: pass.Pkg}
	entries, _ := os.ReadDir(dir) // without them, the entry is called unmatched
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); !analysed[path] && !entry.IsDir() {
			whole.IgnoredFiles = append(whole.IgnoredFiles, path)
		}
	}
	others := edit.OtherFiles(whole)
	owner, member, isMember := strings.Cut(name, ".")
	return others.Declares(owner) || isMember && others.Mentions(owner) && others.Mentions(member)
}
