package project

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urllint/urllint/cmd/urllint/internal/driver"
)

// analyseEarlier returns the findings that s.Since had, under today's settings, in the files
// from which one of today's can have come.
func (s *Set) analyseEarlier(ctx context.Context, run Runner, opts driver.Options, now *driver.Result) (*driver.Result, error) {
	files := map[string]bool{}
	for file := range s.Since.Replaced {
		files[file] = filepath.Ext(file) == ".go" && !s.isPassedOver(file)
	}
	for _, d := range now.Diagnostics {
		// Of a file elsewhere, git cannot say that it is unchanged.
		_, existed := s.Since.Replaced[d.Pos.File]
		files[d.Pos.File] = existed || strings.HasPrefix(d.Pos.File, s.Since.Root+string(filepath.Separator))
	}
	for _, file := range s.Since.Removed {
		_, files[file] = s.Since.Replaced[file]
	}
	maps.DeleteFunc(files, func(_ string, wanted bool) bool { return !wanted })
	if opts.Args = ArgumentsFor(slices.Collect(maps.Keys(files))); len(opts.Args) == 0 {
		return new(driver.Result), nil
	}
	opts.Overlay, opts.Removed = s.Since.Replaced, s.Since.Removed
	opts.Partial = true
	const allowUnmatchedAPIs = true // an entry may be for a function that is new
	result, err := s.analyse(ctx, run, opts, allowUnmatchedAPIs)
	if err != nil {
		return nil, fmt.Errorf("analysing commit %.12s: %w", s.Since.Commit, err)
	}
	return result, nil
}

// isPassedOver reports whether ./... at the root of the repository would not reach a file.
func (s *Set) isPassedOver(file string) bool {
	return slices.ContainsFunc(strings.Split(filepath.ToSlash(file[len(s.Since.Root):]), "/"), func(name string) bool {
		return name == "testdata" || name == "vendor" || strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_")
	})
}
