// Package baseline tells new findings from those on record, however the code around them
// has been moved and renamed.
package baseline

import (
	"path/filepath"

	"github.com/urllint/urllint/internal/source"
)

// A Finding is what a baseline needs to know of a diagnostic.
type Finding struct {
	File                             string // absolute
	Line, Column, EndLine, EndColumn int
	Rule                             string
	StrictOnly                       bool
	// Build names the build configuration that gave it, if another might not.
	Build string
}

// A Baseline is a record of findings that are not to be reported again.
type Baseline struct {
	dir     string
	entries []entry
	lines   []string // of the list in its file, if that is as this package writes it
}

// An entry is one finding on record. See [source.Mark] for most of its fields.
type entry struct {
	File      string `json:"file"`
	In        string `json:"in"`
	Rule      string `json:"rule"`
	Code      string `json:"code"`
	Line      string `json:"line"`
	Statement string `json:"statement,omitempty"` // format 1 has none
	Body      string `json:"body,omitempty"`
	Strict    bool   `json:"strict,omitempty"`
	Build     string `json:"build,omitempty"`

	quoted bool // known only of a finding
}

// Of returns a baseline of the findings, with paths that start from dir.
func Of(dir string, findings []Finding, files *source.Files) *Baseline {
	b := &Baseline{dir: dir}
	b.entries = b.describe(findings, files)
	return b
}

func (b *Baseline) describe(findings []Finding, files *source.Files) []entry {
	entries := make([]entry, len(findings))
	for i, f := range findings {
		file := files.Get(f.File)
		m := file.Mark(file.Offset(f.Line, f.Column), file.Offset(f.EndLine, f.EndColumn))
		entries[i] = entry{
			File: b.name(f.File), In: m.In, Rule: f.Rule, Code: m.Code, Line: m.Line,
			Statement: m.Statement, Body: m.Body, Strict: f.StrictOnly, Build: f.Build, quoted: m.Quoted,
		}
	}
	return entries
}

func (b *Baseline) name(path string) string { return filepath.ToSlash(source.Relative(b.dir, path)) }

func (b *Baseline) path(e entry) string {
	path := filepath.FromSlash(e.File)
	if filepath.IsAbs(path) { // it is on another drive
		return path
	}
	return filepath.Join(b.dir, path)
}
