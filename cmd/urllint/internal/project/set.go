package project

import (
	"context"
	"fmt"
	"path/filepath"
	"sync"

	"github.com/urllint/urllint/analyzer"
	"github.com/urllint/urllint/cmd/urllint/internal/driver"
	"github.com/urllint/urllint/cmd/urllint/internal/report"
)

// A Set lints code that may span several projects. It reads each configuration file once.
type Set struct {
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

// A Runner is [driver.Run], or a session's method of that name.
type Runner func(context.Context, driver.Options) (*driver.Result, error)

// Lint analyses each package with its own project's settings, and drops the findings
// that are in a baseline. It fills in opts' Analyzer, Summarised and Salt, and sets
// Tests if a project asks for that. opts.Dir must be absolute.
func (s *Set) Lint(ctx context.Context, run Runner, opts driver.Options) (*driver.Result, error) {
	if s.project(opts.Dir); s.err != nil {
		return nil, s.err
	}
	opts.Analyzer = analyzer.NewPerDirectory(func(dir string) (*analyzer.Config, error) { return &s.project(dir).Config, nil })
	opts.Summarised = analyzer.MakesURLs
	opts.Salt = func(dir string) string { return fmt.Sprintf("%#v", s.project(dir).Config) }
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
	for len(all) > 0 {
		file, n := all[0].Pos.File, 1
		for n < len(all) && all[n].Pos.File == file {
			n++
		}
		result.Diagnostics = append(result.Diagnostics, s.project(filepath.Dir(file)).NewFindings(all[:n], sources)...)
		all = all[n:]
	}
	return result, s.err
}
