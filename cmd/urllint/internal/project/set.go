package project

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/urllint/urllint/analyzer"
	"github.com/urllint/urllint/cmd/urllint/internal/driver"
	"github.com/urllint/urllint/cmd/urllint/internal/report"
)

// A Set lints code that may span several projects. It reads each configuration file once.
type Set struct {
	// CountStrict has [Outcome.StrictWouldAdd] filled in. The fixes of such a run are only
	// for show, because they may have given way to those of findings that are not reported.
	CountStrict bool

	overrides Overrides

	mu       sync.Mutex
	byDir    map[string]*Project
	byConfig map[string]*Project
	tests    bool  // some project wants its test files
	err      error // the first configuration that could not be read
}

// NewSet returns a set that has read nothing yet.
func NewSet(o Overrides) *Set {
	return &Set{overrides: o, byDir: make(map[string]*Project), byConfig: make(map[string]*Project)}
}

// project returns dir's project. For a bad configuration it sets s.err and returns the defaults.
func (s *Set) project(dir string) *Project {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byDir[dir] == nil {
		path := s.overrides.configPath(dir)
		if s.byConfig[path] == nil {
			p, err := load(path, s.overrides)
			if err != nil {
				p = new(Project)
			}
			if s.err == nil {
				s.err = err
			}
			s.byConfig[path], s.tests = p, s.tests || p.Config.Tests
		}
		s.byDir[dir] = s.byConfig[path]
	}
	return s.byDir[dir]
}

// analysisConfig returns the settings that the analyzer runs with in dir.
func (s *Set) analysisConfig(dir string) *analyzer.Config {
	cfg := s.project(dir).Config
	cfg.Strict = cfg.Strict || s.CountStrict
	return &cfg
}

// An Outcome is a run's result, with only the findings that are to be reported.
type Outcome struct {
	*driver.Result
	// StrictWouldAdd is the number of further findings that -strict would report.
	StrictWouldAdd int
}

// A Runner is [driver.Run], or a session's method of that name.
type Runner func(context.Context, driver.Options) (*driver.Result, error)

// Lint analyses each package with its own project's settings, and drops the findings
// that are in a baseline. It fills in opts' Analyzer, Summarised and Salt, and sets
// Tests if a project asks for that. opts.Dir must be absolute.
func (s *Set) Lint(ctx context.Context, run Runner, opts driver.Options) (*Outcome, error) {
	if s.project(opts.Dir); s.err != nil {
		return nil, s.err
	}
	opts.Analyzer = analyzer.NewPerDirectory(func(dir string) (*analyzer.Config, error) { return s.analysisConfig(dir), nil })
	opts.Summarised = analyzer.MakesURLs
	opts.Salt = func(dir string) string { return fmt.Sprintf("%#v", *s.analysisConfig(dir)) }
	opts.Tests = opts.Tests || s.tests

	result, err := run(ctx, opts)
	switch {
	case s.err != nil:
		return nil, s.err
	case s.tests && !opts.Tests: // the run came upon a nested module that wants them
		return s.Lint(ctx, run, opts)
	case err != nil:
		return nil, err
	}

	sources, all := report.NewSources(opts.Overlay), result.Diagnostics
	result.Diagnostics = nil
	outcome := &Outcome{Result: result}
	for len(all) > 0 {
		file, n := all[0].Pos.File, 1
		for n < len(all) && all[n].Pos.File == file {
			n++
		}
		p, wanted := s.project(filepath.Dir(file)), all[:n]
		if s.CountStrict && !p.Config.Strict {
			wanted = slices.DeleteFunc(slices.Clone(wanted), func(d driver.Diagnostic) bool { return report.NotesOf(d).StrictOnly })
		}
		// The baseline is applied to each tier afresh, so that a hidden finding cannot use up an entry.
		fresh := p.NewFindings(wanted, sources)
		if len(wanted) < n {
			outcome.StrictWouldAdd += len(p.NewFindings(all[:n], sources)) - len(fresh)
		}
		result.Diagnostics = append(result.Diagnostics, fresh...)
		all = all[n:]
	}
	return outcome, s.err
}
