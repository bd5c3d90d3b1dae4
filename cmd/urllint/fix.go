package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urllint/urllint/cmd/urllint/internal/driver"
	"github.com/urllint/urllint/cmd/urllint/internal/project"
	"github.com/urllint/urllint/cmd/urllint/internal/report"
	"github.com/urllint/urllint/cmd/urllint/internal/rewrite"
)

// maxRounds bounds the repeats that are needed because one fix may wait for another.
const maxRounds = 8

// plan works out every fix in memory, and returns the findings that would be left.
// Each round is type-checked, so no fix that breaks the build survives.
func (l *linter) plan(first *project.Outcome) (changes *rewrite.Changes, left *project.Outcome, err error) {
	changes, left = rewrite.NewChanges(), first
	for round := 0; round < maxRounds && changes.Add(left.Result); round++ {
		for again := true; again; again = refuseBroken(changes, first.Result, left.Result) {
			if left, err = l.analyse(changes.Fixed); err != nil {
				return nil, nil, err
			}
		}
	}
	return changes, left, nil
}

// refuseBroken drops the changes that are to blame for new errors, and reports whether there were any.
func refuseBroken(changes *rewrite.Changes, before, after *driver.Result) bool {
	known := failures(before)
	broken := slices.DeleteFunc(failures(after), func(e driver.PackageError) bool {
		return slices.ContainsFunc(known, func(old driver.PackageError) bool { return old.Package == e.Package })
	})
	// Blame the file with the error if it was changed, else its package, else everything.
	for _, blames := range []func(file, pos string) bool{
		func(file, pos string) bool { return strings.HasPrefix(pos, file+":") },
		func(file, pos string) bool { return filepath.Dir(file) == filepath.Dir(pos) },
		func(string, string) bool { return true },
	} {
		files := changes.Files()
		for _, file := range files {
			if i := slices.IndexFunc(broken, func(e driver.PackageError) bool { return blames(file, e.Pos) }); i >= 0 {
				changes.Refuse(file, fmt.Errorf("the result would not compile: %s", broken[i].Message))
			}
		}
		if len(changes.Fixed) < len(files) {
			return true
		}
	}
	return false
}

// failures lists the packages that do not compile, in any configuration.
func failures(result *driver.Result) []driver.PackageError {
	all := slices.Clone(result.Errors)
	for _, u := range result.Unloaded {
		u.Cause.Package += " " + u.Configuration
		all = append(all, u.Cause)
	}
	return all
}

// applyFixes rewrites the files and returns the findings that are left.
func (l *linter) applyFixes(result *project.Outcome) (*project.Outcome, error) {
	changes, left, err := l.plan(result)
	if err != nil {
		return nil, err
	}
	changes.Write()
	if l.terminal && len(changes.Fixed) > 0 {
		note(os.Stderr, "fixed "+report.Count(len(changes.Fixed), "file"))
	}
	if l.failRefused(changes) {
		return l.analyse(nil)
	}
	return left, nil
}

func (l *linter) printDiff(result *project.Outcome) error {
	changes, left, err := l.plan(result)
	if err != nil {
		return err
	}
	l.failRefused(changes)
	if _, err := os.Stdout.WriteString(changes.Diff(l.relative)); err != nil {
		return err
	}
	if n := len(left.Diagnostics); n > 0 {
		note(os.Stderr, report.Count(n, "finding")+" would be left; run without -diff to list them")
	}
	return nil
}

func (l *linter) failRefused(changes *rewrite.Changes) bool {
	for _, err := range changes.Errors(l.relative) {
		l.fail(err)
	}
	return len(changes.Refused) > 0
}
