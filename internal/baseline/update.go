package baseline

import (
	"path/filepath"
	"slices"
	"strings"
)

// Coverage says what a run looked for. An entry without a finding is stale only if the run would have given one.
type Coverage struct {
	// Files holds each file that was analysed. If another build might give it other
	// findings, the value names the builds in which it was.
	Files map[string][]string
	// Trees lists the directories that were covered whole, so that code cannot have moved out of sight.
	Trees []string
	// SomeBuilds is set if some file was left out for its build constraints.
	SomeBuilds bool
	// Reports tells whether the settings let such a finding be reported.
	Reports func(file, rule string, strictOnly bool) bool
}

// stale returns the indices of the entries whose findings have been mended.
func (m *Match) stale(c Coverage) map[int]bool {
	b, stale := m.baseline, map[int]bool{}
	if len(m.findingOf) == len(b.entries) {
		return stale
	}
	buildsOf := map[string][]string{}
	for path, builds := range c.Files {
		buildsOf[b.name(path)] = builds
	}
	var trees []string
	for _, dir := range c.Trees {
		trees = append(trees, b.name(filepath.Join(dir, "go.mod")))
	}
	for i, e := range b.entries {
		if _, paired := m.findingOf[i]; paired {
			continue
		}
		builds, analysed := buildsOf[e.File]
		inTree := slices.ContainsFunc(trees, func(root string) bool { return isBelow(b.path(entry{File: root}), b.path(e)) })
		switch {
		case !analysed && !inTree || !c.Reports(b.path(e), e.Rule, e.Strict):
		case m.isHomeless(e):
			stale[i] = inTree && (e.Build == "" || !c.SomeBuilds)
		case builds != nil && !slices.Contains(builds, e.Build):
			// Another build gave it. It stands for as long as its line does.
			stale[i] = !m.files.Get(b.path(e)).HasLine(e.Line)
		default:
			stale[i] = analysed
		}
	}
	return stale
}

// isBelow reports whether path is in or below the directory of sibling.
func isBelow(sibling, path string) bool {
	dir, _ := filepath.Split(sibling)
	return strings.HasPrefix(path, dir)
}

// Stale returns the number of entries whose findings have been mended.
func (m *Match) Stale(c Coverage) (count int) {
	for _, isStale := range m.stale(c) {
		if isStale {
			count++
		}
	}
	return count
}

// Pruned returns the text of the baseline without its stale entries, and with the others
// following their findings. It never accepts a new finding.
func (m *Match) Pruned(c Coverage) []byte { return m.baseline.format(m.kept(c)) }

// Extended is like Pruned, but also records the new findings.
func (m *Match) Extended(c Coverage) []byte {
	entries := m.kept(c)
	for i, f := range m.findings {
		if !m.known[i] {
			entries = append(entries, f)
		}
	}
	return m.baseline.format(entries)
}

func (m *Match) kept(c Coverage) (entries []entry) {
	stale := m.stale(c)
	for i, e := range m.baseline.entries {
		if finding, paired := m.findingOf[i]; paired {
			// An entry is left as it is if it can be, or mending its neighbour would touch its line.
			const essentials = samePlace | sameStatement | sameCode
			if f := m.findings[finding]; essentials.key(f) != essentials.key(e) || f.Strict != e.Strict {
				e = f
			}
		}
		if !stale[i] {
			entries = append(entries, e)
		}
	}
	return entries
}
