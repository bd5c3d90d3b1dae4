package report

import (
	"strings"
	"unicode/utf16"

	"github.com/urllint/urllint/cmd/urllint/internal/driver"
	"github.com/urllint/urllint/internal/source"
)

// offset goes by line and column, because in a cgo file only those refer to the user's text.
func (r *Report) offset(p driver.Position) int { return r.Sources.Get(p.File).Offset(p.Line, p.Column) }

// position is the inverse of offset.
func position(sources *source.Files, file string, offset int) driver.Position {
	line, column := sources.Get(file).Position(offset)
	return driver.Position{File: file, Offset: offset, Line: line, Column: column}
}

// utf16Column returns p's column as editors and code hosts count it.
func (r *Report) utf16Column(p driver.Position) int {
	src := r.Sources.Get(p.File)
	start, _ := src.Line(p.Line)
	before := strings.TrimPrefix(string(src.Text[start:r.offset(p)]), "\uFEFF")
	return len(utf16.Encode([]rune(before))) + 1
}
