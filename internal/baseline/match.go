package baseline

import (
	"path"

	"github.com/urllint/urllint/internal/source"
)

// A likeness is what an entry and a finding of the same rule have in common.
type likeness uint

const (
	sameFile likeness = 1 << iota
	sameDirectory
	sameFileName
	sameDeclaration
	sameBody
	sameStatement
	sameCode
	sameLine

	// onlyQuoted asks that the finding's statement has a string literal.
	onlyQuoted
	// onlyFormatOne asks that the entry has no outlines to go by.
	onlyFormatOne
	// onlyFileGone asks that the entry's whole file is gone.
	onlyFileGone

	samePlace = sameFile | sameDeclaration
)

// likenesses are the ways in which a finding can match an entry, closest first, so that
// of two findings that look alike the one that was added is called new.
//
// An entry can match in another place only if its own declaration is gone. So the
// entry of a mended finding does not cover the same mistake in a new function.
var likenesses = []likeness{
	samePlace | sameStatement | sameCode | sameLine,
	samePlace | sameStatement | sameCode,
	samePlace | sameStatement, // a variable was renamed
	samePlace | sameCode | sameLine,
	samePlace | sameCode, // the line was edited
	samePlace | sameLine, // another release underlines other text

	// The declaration was moved or renamed.
	sameDeclaration | sameStatement | sameCode | sameLine,
	sameDeclaration | sameBody | sameStatement,
	sameFile | sameBody | sameStatement | sameCode | sameLine,
	sameBody | sameStatement | sameCode | sameLine,
	sameFile | sameBody | sameStatement,
	sameBody | sameStatement,

	// It was edited as well.
	sameDeclaration | sameStatement,
	sameFile | sameStatement | sameCode,
	sameFile | sameStatement,
	sameStatement | sameCode | onlyQuoted,
	sameStatement | onlyQuoted,
	sameDirectory | sameStatement | onlyFileGone,
	sameFileName | sameStatement | onlyFileGone,
	sameDeclaration | sameCode | sameLine,
	sameFile | sameCode | sameLine | onlyFormatOne,
	sameCode | sameLine | onlyQuoted | onlyFormatOne,
	sameDirectory | sameDeclaration | sameCode,
	sameFileName | sameDeclaration | sameCode,
}

func (l likeness) has(other likeness) bool { return l&other == other }

// key returns the part of e that l compares.
func (l likeness) key(e entry) (key [9]string) {
	for i, value := range [...]string{
		e.File, path.Dir(e.File), path.Base(e.File), e.In, e.Body, e.Statement, source.WithoutSpace(e.Code), e.Line,
	} {
		if l.has(1 << i) {
			key[i] = value
		}
	}
	key[8] = e.Rule
	return key
}

// A Match pairs findings with the entries of a baseline.
type Match struct {
	baseline  *Baseline
	files     *source.Files
	findings  []entry
	known     []bool      // by finding
	findingOf map[int]int // by entry
}

// Match pairs each entry with at most one finding. Among equals, the earlier finding is paired.
func (b *Baseline) Match(findings []Finding, files *source.Files) *Match {
	m := &Match{baseline: b, files: files, findings: b.describe(findings, files), known: make([]bool, len(findings)), findingOf: map[int]int{}}
	for _, like := range likenesses {
		waiting := map[[9]string][]int{}
		for i, f := range m.findings {
			if !m.known[i] && (f.quoted || !like.has(onlyQuoted)) {
				waiting[like.key(f)] = append(waiting[like.key(f)], i)
			}
		}
		if len(waiting) > 0 {
			m.pair(like, waiting)
		}
	}
	return m
}

func (m *Match) pair(like likeness, waiting map[[9]string][]int) {
	for i, e := range m.baseline.entries {
		if _, paired := m.findingOf[i]; paired {
			continue
		}
		if key := like.key(e); len(waiting[key]) > 0 && m.mayMatch(like, e) {
			m.findingOf[i], m.known[waiting[key][0]] = waiting[key][0], true
			waiting[key] = waiting[key][1:]
		}
	}
}

func (m *Match) mayMatch(like likeness, e entry) bool {
	switch {
	case like.has(samePlace):
		return true
	case like.has(onlyFormatOne) && e.Statement != "":
		return false
	case like.has(onlyFileGone):
		return !m.files.Get(m.baseline.path(e)).Exists
	}
	return m.isHomeless(e)
}

// isHomeless reports whether the entry's declaration is no longer in its file.
func (m *Match) isHomeless(e entry) bool { return !m.files.Get(m.baseline.path(e)).Declares(e.In) }

// Known reports whether the baseline accounts for the finding of that index.
func (m *Match) Known(finding int) bool { return m.known[finding] }
