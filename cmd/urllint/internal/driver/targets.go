package driver

import (
	"errors"
	"fmt"
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// A target is the part of one argument that lies in one module. It is a named file,
// a directory tree, or a pattern for the go command.
type target struct {
	module     string // the directory of go.mod; empty outside any module
	dir        string
	named      bool
	pattern    string
	goFiles    []string // all that it covers, whatever their build constraints; unknown for a pattern
	unreadable []error  // directories below it
}

// metaPackages are names that the go command reserves, even if a directory has one.
var metaPackages = []string{"all", "cmd", "std", "tool", "work"}

func (r *run) args() []string {
	if len(r.Args) == 0 {
		return []string{"./..."}
	}
	return r.Args
}

func (r *run) resolveArgs(workDir string) ([]*target, error) {
	var targets []*target
	for _, arg := range r.args() {
		found, err := r.resolve(workDir, arg)
		if err != nil {
			return nil, err
		}
		targets = append(targets, found...)
	}
	return targets, nil
}

func (r *run) resolve(workDir, arg string) ([]*target, error) {
	if arg == "" {
		return nil, errors.New("an argument is empty")
	}
	name := strings.TrimSuffix(filepath.ToSlash(arg), "/...")
	path := absolute(workDir, name)
	info, err := os.Stat(path)
	_, overlaid := r.files.replaced[path]
	switch {
	case slices.Contains(metaPackages, arg) || strings.Contains(name, "..."):
	case err == nil && info.IsDir() || r.files.added[path] != nil:
		return r.walk(path), nil
	case (err == nil || overlaid) && isGo(path):
		dir := filepath.Dir(path)
		return []*target{{module: r.files.moduleOf(dir), dir: dir, named: true, goFiles: []string{path}}}, nil
	case err == nil && !strings.Contains(name, "."):
		// A built program often has the name of its package.
	case err == nil:
		return nil, fmt.Errorf("%s is not a Go file, a directory or a package", arg)
	case build.IsLocalImport(name) || filepath.IsAbs(arg) || isGo(name) && !mayBeImportPath(name):
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err
		}
		return nil, fmt.Errorf("%s: %w", arg, err)
	}
	return []*target{{module: r.files.moduleOf(workDir), dir: workDir, pattern: arg}}, nil
}

// mayBeImportPath tells github.com/nats-io/nats.go from a file that is missing.
func mayBeImportPath(name string) bool {
	host, _, nested := strings.Cut(name, "/")
	return nested && strings.Contains(host, ".")
}

// walk returns a target for root and one for each module below it.
func (r *run) walk(root string) []*target {
	targets := []*target{{module: r.files.moduleOf(root), dir: root}}
	var visit func(dir string, t *target, ignored func(dir string) bool)
	visit = func(dir string, t *target, ignored func(dir string) bool) {
		d := r.files.directory(dir)
		if d.err != nil {
			t.unreadable = append(t.unreadable, d.err)
		}
		if dir != root && slices.Contains(d.files, "go.mod") {
			t, ignored = &target{module: dir, dir: dir}, r.files.ignoredBy(dir)
			targets = append(targets, t)
		}
		for _, name := range d.files {
			if isGo(name) {
				t.goFiles = append(t.goFiles, filepath.Join(dir, name))
			}
		}
		for _, name := range d.dirs {
			if below := filepath.Join(dir, name); !ignoredDir(name) && !ignored(below) {
				visit(below, t, ignored)
			}
		}
	}
	visit(root, targets[0], r.files.ignoredBy(targets[0].module))
	return targets
}

// filesMatching returns the Go files of the main modules that a pattern covers. The go command
// would pass over a package all of whose files are for other configurations.
func (r *run) filesMatching(b *buildSet, t *target) (files []string) {
	modules := []string{t.module}
	if work := b.toolchain.workFile(); work != "" {
		modules, _ = r.files.workMembers(work) // the go command has read it
	}
	pattern, local := t.pattern, build.IsLocalImport(t.pattern) || filepath.IsAbs(t.pattern)
	if local {
		pattern = filepath.ToSlash(absolute(t.dir, pattern))
	} else if pattern == "all" || pattern == "work" {
		pattern = "..."
	}
	wild := strings.NewReplacer(`/\.\.\.$`, "(/.*)?$", `\.\.\.`, ".*")
	matcher, err := regexp.Compile(wild.Replace("^" + regexp.QuoteMeta(pattern) + "$"))
	if err != nil { // it is not UTF-8
		return nil
	}
	for _, module := range modules {
		goMod, err := r.files.peek(filepath.Join(module, "go.mod"))
		if err != nil || module == "" {
			continue
		}
		prefix := modfile.ModulePath(goMod)
		if local {
			prefix = filepath.ToSlash(module)
		}
		for _, file := range r.walk(module)[0].goFiles {
			if matcher.MatchString(prefix + filepath.ToSlash(filepath.Dir(file)[len(module):])) {
				files = append(files, file)
			}
		}
	}
	return files
}

// ignoredBy returns a test for the directories that a module's ignore directives name.
func (s *fileSource) ignoredBy(module string) func(dir string) bool {
	var directives []*modfile.Ignore
	// The go command will say what is wrong with a go.mod that cannot be read.
	if text, err := s.peek(filepath.Join(module, "go.mod")); err == nil && module != "" {
		if parsed, err := modfile.ParseLax("go.mod", text, nil); err == nil {
			directives = parsed.Ignore
		}
	}
	return func(dir string) bool {
		return slices.ContainsFunc(directives, func(d *modfile.Ignore) bool {
			if strings.HasPrefix(d.Path, "./") {
				return dir == filepath.Join(module, d.Path)
			}
			return strings.HasSuffix(dir[len(module):], filepath.Join("/", d.Path))
		})
	}
}

// ignoredDir reports whether the go command's ... passes over a directory of this name.
func ignoredDir(name string) bool { return hidden(name) || name == "testdata" || name == "vendor" }

func hidden(name string) bool { return name[0] == '.' || name[0] == '_' }
