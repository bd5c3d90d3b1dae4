// Package revision asks git how the work tree differs from the commit that a change started from.
package revision

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/urllint/urllint/internal/assets"
)

// A Base is an earlier commit, as changes to the work tree. Unlike a second checkout it
// keeps what git does not track but the build needs, and it shares the work tree's cache.
type Base struct {
	Commit string
	Root   string // of the work tree, without symbolic links
	// Replaced holds the earlier text of files, and Removed those that were not there, by absolute path.
	Replaced map[string][]byte
	Removed  []string
}

const (
	modeAbsent    = "000000"
	modeLink      = "120000"
	modeSubmodule = "160000"
)

// MergeBase returns the commit at which HEAD left rev, in the repository that holds dir.
func MergeBase(dir, rev string) (*Base, error) {
	root, err := git(dir, "", "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	b := &Base{Root: filepath.Clean(strings.TrimSuffix(root, "\n")), Replaced: map[string][]byte{}}
	commit, err := git(dir, "", "rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	if err != nil {
		return nil, fmt.Errorf("git knows no commit %q; fetch it first", rev)
	}
	if commit, err = git(dir, "", "merge-base", strings.TrimSpace(commit), "HEAD"); err != nil {
		return nil, fmt.Errorf("%s and HEAD have no commit in common; in a shallow clone, fetch more history", rev)
	}
	b.Commit = strings.TrimSpace(commit)
	return b, b.undo(b.Root, b.Commit)
}

// undo notes how to take the work tree at root back to a commit.
func (b *Base) undo(root, commit string) error {
	changes, err := git(root, "", "diff", "--raw", "-z", "--no-renames", "--no-abbrev", "--ignore-submodules=none", commit, "--")
	if err != nil {
		return err
	}
	var paths, blobs []string
	// Each change is ":oldmode newmode oldblob newblob status", and then a path.
	for change := range slices.Chunk(strings.Split(changes, "\x00"), 2) {
		fields := strings.Fields(strings.TrimPrefix(change[0], ":"))
		if len(change) < 2 || len(fields) < 5 {
			continue
		}
		was, is, blob, path := fields[0], fields[1], fields[2], filepath.Join(root, change[1])
		switch {
		case was == modeAbsent:
			err = b.remove(path)
		case was == modeSubmodule && is == modeSubmodule:
			err = b.undo(path, blob)
		case was == modeSubmodule || was == modeLink:
		case isRead(path):
			paths, blobs = append(paths, path), append(blobs, blob)
		case is == modeAbsent:
			b.Replaced[path] = nil // a //go:embed may need it to exist
		}
		if err != nil {
			return err
		}
	}
	untracked, err := git(root, "", "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return err
	}
	for name := range strings.FieldsFuncSeq(untracked, func(r rune) bool { return r == 0 }) {
		if err := b.remove(filepath.Join(root, name)); err != nil {
			return err
		}
	}
	return b.restore(root, paths, blobs)
}

// isRead reports whether a file's content bears on the analysis.
func isRead(path string) bool {
	return filepath.Ext(path) == ".go" || slices.Contains([]string{"go.mod", "go.sum", "go.work", "go.work.sum", "modules.txt"}, filepath.Base(path)) || mayBeTemplate(path)
}

// mayBeTemplate also looks at the text, since a pattern can name a template with any extension.
func mayBeTemplate(path string) bool {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > assets.MaxSize {
		return assets.IsNamedLikeTemplate(path)
	}
	text, _ := os.ReadFile(path)
	return assets.IsNamedLikeTemplate(path) || bytes.Contains(text, []byte("{{"))
}

// remove takes a file, or the directory of another repository.
func (b *Base) remove(root string) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		if err == nil && !entry.IsDir() && isRead(path) {
			b.Removed = append(b.Removed, path)
		}
		return err
	})
}

func (b *Base) restore(root string, paths, blobs []string) error {
	if len(blobs) == 0 {
		return nil
	}
	rest, err := git(root, strings.Join(blobs, "\n")+"\n", "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return err
	}
	for _, path := range paths {
		header, body, _ := strings.Cut(rest, "\n")
		size, err := strconv.Atoi(header)
		if err != nil || size >= len(body) {
			return fmt.Errorf("git has no earlier text of %s: %s", path, header)
		}
		b.Replaced[path], rest = []byte(body[:size]), body[size+1:]
	}
	return nil
}

func git(dir, input string, args ...string) (string, error) {
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Stdin, cmd.Env = dir, strings.NewReader(input), append(os.Environ(), "GIT_OPTIONAL_LOCKS=0")
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("git %s: %s", args[0], bytes.Join(bytes.Fields(exit.Stderr), []byte(" ")))
	}
	return string(out), err
}
