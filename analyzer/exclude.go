package analyzer

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// An Exclusion hides findings in some files. The files are still analysed for their callers' sake.
type Exclusion struct {
	// Path is a glob with forward slashes, in which ** crosses directories.
	// As in .gitignore, a directory stands for all below it, and a bare name matches at any depth.
	Path string
	// Rules lists the rules to hide. Empty means all.
	Rules []string
}

func checkPattern(pattern string) error {
	inside := pattern != "" && !strings.HasPrefix(pattern, "../")
	if !inside || strings.HasPrefix(pattern, "!") || strings.Contains(pattern, `\`) || !doublestar.ValidatePattern(pattern) {
		return fmt.Errorf("malformed path %q; want a glob with forward slashes such as internal/legacy/** or *_mock.go, without ! or ../", pattern)
	}
	return nil
}

func (e Exclusion) matches(path string) bool {
	pattern := strings.TrimSuffix(e.Path, "/")
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	pattern = strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
	return doublestar.MatchUnvalidated(pattern, path) || doublestar.MatchUnvalidated(pattern+"/**", path)
}

// Excludes reports whether every rule is hidden in the named file.
func (c *Config) Excludes(filename string) bool {
	return len(c.excludedRules(filename)) == len(Rules())
}

// excludedRules returns the set of rules that are hidden in the named file.
func (c *Config) excludedRules(filename string) map[string]bool {
	if len(c.Exclude) == 0 {
		return nil
	}
	path := filename
	for _, root := range []string{c.Root, nearest(filepath.Dir(filename), "go.mod")} {
		if rel, err := filepath.Rel(root, filename); root != "" && err == nil && filepath.IsLocal(rel) {
			path = rel
			break
		}
	}
	excluded := make(map[string]bool)
	for _, e := range c.Exclude {
		if !e.matches(filepath.ToSlash(path)) {
			continue
		}
		rules := e.Rules
		if len(rules) == 0 {
			rules = ruleNames()
		}
		for _, name := range rules {
			excluded[name] = true
		}
	}
	return excluded
}

// nearest returns the closest of dir and its parents that holds one of the names, or "".
func nearest(dir string, names ...string) string {
	for _, name := range names {
		if exists(filepath.Join(dir, name)) {
			return dir
		}
	}
	if parent := filepath.Dir(dir); parent != dir {
		return nearest(parent, names...)
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
