package report

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"sort"
	"strings"
	"unicode/utf16"

	"github.com/urllint/urllint/cmd/urllint/internal/driver"
)

// Sources gives the text of the files that findings point into, and reads each once.
type Sources struct {
	overlay map[string][]byte
	files   map[string]*source
}

// NewSources returns sources that come from overlay, by absolute path, or else from the disk.
func NewSources(overlay map[string][]byte) *Sources {
	return &Sources{overlay, make(map[string]*source)}
}

type source struct {
	text   []byte
	starts []int     // the offset of each line
	syntax *ast.File // parsed on demand; its first position is 1
}

// file treats what cannot be read as empty: a //line comment may name any file.
func (s *Sources) file(path string) *source {
	if s.files[path] == nil {
		text, ok := s.overlay[path]
		if !ok {
			text, _ = os.ReadFile(path)
		}
		src := &source{text: text, starts: []int{0}}
		for i, c := range text {
			if c == '\n' {
				src.starts = append(src.starts, i+1)
			}
		}
		s.files[path] = src
	}
	return s.files[path]
}

// line returns the extent of line n, without its line end.
func (s *source) line(n int) (start, end int) {
	if n < 1 || n > len(s.starts) {
		return len(s.text), len(s.text)
	}
	start, end = s.starts[n-1], len(s.text)
	if n < len(s.starts) {
		end = s.starts[n]
	}
	return start, start + len(bytes.TrimRight(s.text[start:end], "\r\n"))
}

// offset goes by line and column, because in a cgo file only those refer to the user's text.
func (s *source) offset(p driver.Position) int {
	start, end := s.line(p.Line)
	return min(start+max(p.Column-1, 0), end)
}

// position is the inverse of offset.
func (s *source) position(file string, offset int) driver.Position {
	line := sort.SearchInts(s.starts, offset+1)
	return driver.Position{File: file, Offset: offset, Line: line, Column: offset - s.starts[line-1] + 1}
}

// utf16Column returns p's column as editors and code hosts count it.
func (s *Sources) utf16Column(p driver.Position) int {
	src := s.file(p.File)
	start, _ := src.line(p.Line)
	before := strings.TrimPrefix(string(src.text[start:src.offset(p)]), "\uFEFF")
	return len(utf16.Encode([]rune(before))) + 1
}

// declarationAt names the function, method, variable or constant whose top-level declaration holds offset.
func (s *source) declarationAt(offset int) string {
	if s.syntax == nil {
		// A file with syntax errors still gives a partial tree.
		s.syntax, _ = parser.ParseFile(token.NewFileSet(), "", s.text, parser.SkipObjectResolution)
	}
	pos := token.Pos(offset + 1)
	switch decl := enclosing(s.syntax.Decls, pos).(type) {
	case *ast.FuncDecl:
		if decl.Recv.NumFields() == 0 {
			return decl.Name.Name
		}
		receiver, _, _ := strings.Cut(types.ExprString(decl.Recv.List[0].Type), "[")
		return strings.TrimPrefix(receiver, "*") + "." + decl.Name.Name
	case *ast.GenDecl:
		if spec, ok := enclosing(decl.Specs, pos).(*ast.ValueSpec); ok {
			return spec.Names[0].Name
		}
	}
	return ""
}

func enclosing[N ast.Node](nodes []N, pos token.Pos) ast.Node {
	i := sort.Search(len(nodes), func(i int) bool { return nodes[i].End() > pos })
	if i == len(nodes) || nodes[i].Pos() > pos {
		return nil
	}
	return nodes[i]
}
