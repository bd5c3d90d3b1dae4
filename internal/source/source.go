// Package source reads the files that findings point into, and describes places in them
// in ways that outlast edits.
package source

import (
	"bytes"
	"go/ast"
	"os"
	"path/filepath"
	"sort"
)

// Files gives the text of files, and reads each once.
type Files struct {
	overlay map[string][]byte
	files   map[string]*File
}

// NewFiles returns files that come from overlay, by absolute path, or else from the disk.
func NewFiles(overlay map[string][]byte) *Files { return &Files{overlay, make(map[string]*File)} }

// A File is the text of one file.
type File struct {
	Text   []byte
	Exists bool

	starts   []int     // the offset of each line
	syntax   *ast.File // parsed on demand; its first position is 1
	declared map[string]bool
	bodies   map[ast.Node]string
}

// Get treats what cannot be read as empty: a //line comment may name any file.
func (s *Files) Get(path string) *File {
	if s.files[path] == nil {
		f := &File{starts: []int{0}}
		if f.Text, f.Exists = s.overlay[path]; !f.Exists {
			var err error
			f.Text, err = os.ReadFile(path)
			f.Exists = !os.IsNotExist(err)
		}
		for i, c := range f.Text {
			if c == '\n' {
				f.starts = append(f.starts, i+1)
			}
		}
		s.files[path] = f
	}
	return s.files[path]
}

// Line returns the extent of line n, without its line end.
func (f *File) Line(n int) (start, end int) {
	if n < 1 || n > len(f.starts) {
		return len(f.Text), len(f.Text)
	}
	start, end = f.starts[n-1], len(f.Text)
	if n < len(f.starts) {
		end = f.starts[n]
	}
	return start, start + len(bytes.TrimRight(f.Text[start:end], "\r\n"))
}

// Offset returns the offset of a line and a column in bytes, or that of the line's end.
func (f *File) Offset(line, column int) int {
	start, end := f.Line(line)
	return min(start+max(column-1, 0), end)
}

// Position is the inverse of Offset.
func (f *File) Position(offset int) (line, column int) {
	line = sort.SearchInts(f.starts, offset+1)
	return line, offset - f.starts[line-1] + 1
}

// Relative returns file's path from dir, or file itself if there is none, as on another drive.
func Relative(dir, file string) string {
	if rel, err := filepath.Rel(dir, file); err == nil && filepath.IsLocal(rel) {
		return rel
	}
	// The two may reach one directory by different links, and ".." does not go back through a link.
	if rel, err := filepath.Rel(resolved(dir), filepath.Join(resolved(filepath.Dir(file)), filepath.Base(file))); err == nil {
		return rel
	}
	return file
}

func resolved(dir string) string {
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		return target
	}
	return dir
}
