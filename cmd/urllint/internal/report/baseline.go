package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/urllint/urllint/cmd/urllint/internal/driver"
	"github.com/urllint/urllint/cmd/urllint/internal/rewrite"
)

const baselineVersion = 1

// A Baseline is a record of findings that are not to be reported again.
type Baseline struct {
	dir    string
	byFile map[string][]entry
}

type entry struct {
	site
	Count int `json:"count"`
}

// ReadBaseline reads the baseline at an absolute path. The paths in it start from its directory.
func ReadBaseline(path string) (*Baseline, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w; -write-baseline makes a baseline", err)
	} else if err != nil {
		return nil, err
	}
	entries, err := parseBaseline(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	b := &Baseline{filepath.Dir(path), make(map[string][]entry)}
	for _, e := range entries {
		b.byFile[e.File] = append(b.byFile[e.File], e)
	}
	return b, nil
}

func parseBaseline(data []byte) ([]entry, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || len(bytes.TrimSpace(data)) == 0 {
		return nil, err
	}
	var file struct {
		Version  int     `json:"urllint-baseline"`
		Findings []entry `json:"findings"`
	}
	err = json.Unmarshal(data, &file)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = fmt.Errorf("line %d: %w", bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))+1, err)
	}
	switch {
	case file.Version > baselineVersion:
		return nil, fmt.Errorf("this baseline has format %d, and this urllint reads up to %d; upgrade urllint", file.Version, baselineVersion)
	case err != nil:
		return nil, fmt.Errorf("not a urllint baseline: %w", err)
	case file.Version < 1:
		return nil, errors.New(`not a urllint baseline: it has no "urllint-baseline" version`)
	}
	for i, e := range file.Findings {
		if e.File == "" || e.Rule == "" || e.Count < 1 {
			return nil, fmt.Errorf(`entry %d needs a "file", a "rule" and a "count" of at least 1`, i+1)
		}
	}
	return file.Findings, nil
}

// likenesses are the ways in which a finding can match an entry, closest first, so that
// of two findings on the same operand the one on the new line is called new.
var likenesses = []func(site) site{
	func(s site) site { return site{s.File, s.In, s.Rule, withoutSpace(s.Code), s.Line} },
	func(s site) site { return site{s.File, s.In, s.Rule, withoutSpace(s.Code), ""} }, // the line was edited
	func(s site) site { return site{s.File, s.In, s.Rule, "", s.Line} },               // another release underlines other text
}

// NewFindings returns the findings that the baseline does not account for.
func (b *Baseline) NewFindings(findings []driver.Diagnostic, sources *Sources) []driver.Diagnostic {
	sites := make([]site, len(findings))
	var unspent []entry
	for i, d := range findings {
		sites[i] = sources.site(b.dir, d)
	}
	seen := make(map[string]bool)
	for _, s := range sites {
		if !seen[s.File] {
			seen[s.File], unspent = true, append(unspent, b.byFile[s.File]...)
		}
	}

	known := make([]bool, len(findings))
	for _, like := range likenesses {
		waiting := make(map[site][]int)
		for i, s := range sites {
			if !known[i] {
				waiting[like(s)] = append(waiting[like(s)], i)
			}
		}
		for e := range unspent {
			key := like(unspent[e].site)
			for ; unspent[e].Count > 0 && len(waiting[key]) > 0; unspent[e].Count-- {
				known[waiting[key][0]], waiting[key] = true, waiting[key][1:]
			}
		}
	}

	var fresh []driver.Diagnostic
	for i, d := range findings {
		if !known[i] {
			fresh = append(fresh, d)
		}
	}
	return fresh
}

// WriteBaseline records a run's findings at an absolute path. If a baseline is there
// already, it keeps the entries of files that still exist and that the run did not cover.
func WriteBaseline(path string, result *driver.Result, sources *Sources) error {
	dir, counts := filepath.Dir(path), make(map[site]int)
	old, err := ReadBaseline(path)
	if errors.Is(err, fs.ErrNotExist) {
		old = new(Baseline)
	} else if err != nil {
		return fmt.Errorf("the baseline was not written: %w", err)
	}
	for file := range result.Files {
		delete(old.byFile, slashPath(dir, file))
	}
	for name, entries := range old.byFile {
		if _, err := os.Stat(filepath.Join(dir, filepath.FromSlash(name))); err == nil {
			for _, e := range entries {
				counts[e.site] += e.Count
			}
		}
	}
	current := make(map[site]int)
	for _, d := range result.Diagnostics {
		current[sources.site(dir, d)]++
	}
	maps.Copy(counts, current)

	data, err := formatBaseline(counts)
	if err != nil {
		return err
	}
	return rewrite.ReplaceFile(path, data)
}

// formatBaseline puts each entry on a line of its own, so that diffs and merges stay small.
func formatBaseline(counts map[site]int) ([]byte, error) {
	sites := slices.SortedFunc(maps.Keys(counts), func(a, b site) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.In, b.In), cmp.Compare(a.Rule, b.Rule),
			cmp.Compare(a.Code, b.Code), cmp.Compare(a.Line, b.Line))
	})
	var b bytes.Buffer
	fmt.Fprintf(&b, "{\n  \"urllint-baseline\": %d,\n  \"findings\": [", baselineVersion)
	separator := "\n    "
	for _, s := range sites {
		b.WriteString(separator)
		if err := newEncoder(&b, "").Encode(entry{s, counts[s]}); err != nil {
			return nil, err
		}
		b.Truncate(b.Len() - len("\n"))
		separator = ",\n    "
	}
	b.WriteString("\n  ]\n}\n")
	return b.Bytes(), nil
}
