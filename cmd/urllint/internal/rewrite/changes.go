package rewrite

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/moby/sys/atomicwriter"

	"github.com/urllint/urllint/cmd/urllint/internal/driver"
)

var errChanged = errors.New("it changed since it was read")

// Changes gathers rounds of fixes in memory. Nothing is written before [Changes.Write].
type Changes struct {
	// Fixed holds the new text of each changed file, by absolute path.
	Fixed map[string][]byte
	// Refused holds the reason for each file that is left as it was.
	Refused map[string]error

	original map[string][]byte
}

// NewChanges returns an empty set of changes.
func NewChanges() *Changes {
	return &Changes{Fixed: make(map[string][]byte), Refused: make(map[string]error), original: make(map[string][]byte)}
}

// Add applies the fixes of a result that was computed with c.Fixed as its overlay.
// It reports whether c.Fixed changed.
func (c *Changes) Add(result *driver.Result) (changed bool) {
	for file, edits := range merge(result.Diagnostics) {
		if c.Refused[file] != nil {
			continue
		}
		before := c.Fixed[file]
		if err := c.edit(file, edits, result.Files[file]); err != nil {
			c.Refuse(file, err)
		}
		changed = changed || !bytes.Equal(before, c.Fixed[file])
	}
	return changed
}

func (c *Changes) edit(file string, edits []driver.Edit, analysed [sha256.Size]byte) (err error) {
	source, again := c.Fixed[file]
	if !again {
		if source, err = os.ReadFile(file); err != nil {
			return err
		}
		if sha256.Sum256(source) != analysed {
			return errChanged
		}
		c.original[file] = source
	}
	c.Fixed[file], err = apply(file, source, edits)
	return err
}

// Refuse drops a file's changes, those of later rounds included.
func (c *Changes) Refuse(file string, reason error) {
	delete(c.Fixed, file)
	c.Refused[file] = reason
}

// Files returns the paths of the changed files, sorted.
func (c *Changes) Files() []string { return slices.Sorted(maps.Keys(c.Fixed)) }

// Diff returns a unified diff for git apply or patch -p1, with each file called name(file).
func (c *Changes) Diff(name func(file string) string) string {
	var b strings.Builder
	for _, file := range c.Files() {
		label := strings.TrimPrefix(filepath.ToSlash(name(file)), "/")
		b.WriteString(udiff.Unified(diffName("a/"+label), diffName("b/"+label), string(c.original[file]), string(c.Fixed[file])))
	}
	return b.String()
}

// diffName writes a name as git does. patch takes a name to end at the first space unless a tab follows it.
func diffName(name string) string {
	var quoted strings.Builder
	for _, c := range []byte(name) {
		switch {
		case c == '"' || c == '\\':
			quoted.Write([]byte{'\\', c})
		case c < ' ' || c == 0x7f:
			fmt.Fprintf(&quoted, `\%03o`, c)
		default:
			quoted.WriteByte(c)
		}
	}
	switch {
	case quoted.Len() > len(name):
		return `"` + quoted.String() + `"`
	case strings.Contains(name, " "):
		return name + "\t"
	}
	return name
}

// Write replaces each changed file. One that cannot be written, or that
// something else has changed in the meantime, moves to c.Refused.
func (c *Changes) Write() {
	for _, file := range c.Files() {
		now, err := os.ReadFile(file)
		if err == nil && !bytes.Equal(now, c.original[file]) {
			err = errChanged
		}
		if err == nil {
			err = ReplaceFile(file, c.Fixed[file])
		}
		if err != nil {
			c.Refuse(file, err)
		}
	}
}

// Errors returns one error for each refused file, which it calls name(file).
func (c *Changes) Errors(name func(file string) string) []error {
	var errs []error
	for _, file := range slices.Sorted(maps.Keys(c.Refused)) {
		errs = append(errs, fmt.Errorf("%s was not fixed: %w", name(file), c.Refused[file]))
	}
	return errs
}

// ReplaceFile writes a file atomically. An existing file keeps its mode, and a symbolic link stays one.
func ReplaceFile(path string, data []byte) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return atomicwriter.WriteFile(path, data, 0o644)
	} else if err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return atomicwriter.WriteFile(target, data, info.Mode().Perm())
}
