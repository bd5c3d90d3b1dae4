package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/urllint/urllint/cmd/urllint/internal/driver"
	"github.com/urllint/urllint/cmd/urllint/internal/project"
	"github.com/urllint/urllint/cmd/urllint/internal/report"
	"github.com/urllint/urllint/cmd/urllint/internal/revision"
	"github.com/urllint/urllint/internal/source"
)

var formats = map[string]report.Format{
	"text": report.Text, "json": report.JSON, "sarif": report.SARIF, "github": report.GitHub,
	"gitlab": report.GitLab, "checkstyle": report.Checkstyle, "rdjson": report.RDJSON,
}

// checkoutVariables names, by format, the variable in which a code host gives the root of the
// checkout. It finds files from there, whatever the job's directory.
var checkoutVariables = map[string]string{"github": "GITHUB_WORKSPACE", "sarif": "GITHUB_WORKSPACE", "gitlab": "CI_PROJECT_DIR"}

// A linter is one run of the command on some packages.
type linter struct {
	options
	dir      string
	terminal bool // a person reads the findings
	projects *project.Set
	errors   []string // each makes the exit status exitError
	warnings []string
}

func lint(args []string) int {
	l := new(linter)
	switch err := l.parse(args); {
	case errors.Is(err, flag.ErrHelp):
		return run([]string{"help"})
	case err != nil:
		return status(os.Stderr, fmt.Errorf("%w (urllint -h lists the flags)", err))
	case l.version:
		return run([]string{"version"})
	}
	found, err := l.run()
	if err != nil {
		l.fail(err)
	}
	for _, text := range slices.Concat(l.warnings, l.errors) {
		note(os.Stderr, text)
	}
	switch {
	case len(l.errors) > 0:
		return exitError
	case found:
		return exitFindings
	}
	return exitClean
}

func (l *linter) run() (found bool, err error) {
	if l.dir, err = os.Getwd(); err != nil {
		return false, err
	}
	l.terminal = l.format == "text" && term.IsTerminal(int(os.Stdout.Fd()))
	onlyShown := l.terminal && !l.fix && !l.diff && !l.updatesBaseline()
	if onlyShown {
		l.overrides.Set("unsafe-fixes", "true") // they are only shown, and marked
	}
	if l.updatesBaseline() {
		l.overrides.Baseline = new("")
	}
	l.projects = project.NewSet(l.overrides)
	l.projects.CountStrict = onlyShown || l.pruneBaseline != "" // it must keep what -strict recorded
	if l.newFromRev != "" {
		if l.dir, err = filepath.EvalSymlinks(l.dir); err != nil { // as git spells it
			return false, err
		}
		if l.projects.Since, err = revision.MergeBase(l.dir, l.newFromRev); err != nil {
			return false, fmt.Errorf("-new-from-rev: %w", err)
		}
	}

	result, err := l.analyse(nil)
	if err != nil {
		return false, err
	}
	for _, e := range result.Errors {
		l.fail(e)
		_, _ = os.Stderr.WriteString(e.Stack)
	}
	l.noteSkipped(result.Skipped)
	l.warnOf(result)

	switch {
	case l.updatesBaseline():
		return false, l.updateBaseline(result)
	case l.diff:
		return len(result.Diagnostics) > 0, l.printDiff(result)
	case l.fix:
		if result, err = l.applyFixes(result); err != nil {
			return false, err
		}
	}
	return len(result.Diagnostics) > 0, l.print(result)
}

func (l *linter) analyse(overlay map[string][]byte) (*project.Outcome, error) {
	progress := driver.StartProgress(os.Stderr)
	defer progress.Stop()
	return l.projects.Lint(context.Background(), driver.Run, driver.Options{
		Dir: l.dir, Args: l.targets(), Overlay: overlay, CacheDir: driver.DefaultCacheDir(), Progress: progress.Update,
	})
}

func (l *linter) relative(file string) string { return source.Relative(l.dir, file) }

func (l *linter) fail(err error) { l.errors = append(l.errors, l.shorten(err.Error())) }

func (l *linter) warn(format string, args ...any) {
	l.warnings = append(l.warnings, l.shorten(fmt.Sprintf(format, args...)))
}

// shorten writes the paths in text like those of findings.
func (l *linter) shorten(text string) string {
	if prefix := l.dir + string(filepath.Separator); filepath.Dir(l.dir) != l.dir {
		text = strings.ReplaceAll(" "+text, " "+prefix, " ")[1:]
	}
	return report.Printable(text)
}

func (l *linter) warnOf(result *project.Outcome) {
	for _, u := range result.Unloaded {
		files := u.Files[0] + " was"
		if more := len(u.Files) - 1; more > 0 {
			files = u.Files[0] + " and " + report.Count(more, "other file") + " were"
		}
		l.warn("%s not analysed, because the build with %s cannot be loaded: %v", files, u.Configuration, u.Cause)
	}
	for _, text := range result.Notes {
		l.warn("%s", text)
	}
	for _, e := range result.EarlierErrors {
		l.warn("old findings may be reported as new, because commit %.12s has an error: %v", l.projects.Since.Commit, e)
	}
	for _, stale := range result.Stale() {
		l.warn("%s is stale: it records %s since mended; run: urllint -prune-baseline %[1]s", stale.Path, report.Count(stale.Entries, "finding"))
	}
}

func (l *linter) noteSkipped(skipped []driver.Skip) {
	others := 0
	for _, skip := range skipped {
		if skip.Named && !l.wholePackages {
			note(os.Stderr, fmt.Sprintf("%s was not analysed: %s", l.relative(skip.File), skip.Reason))
		} else {
			others++
		}
	}
	// Some editors drop the findings of a run that also wrote to stderr.
	if others > 0 && l.terminal {
		note(os.Stderr, report.Count(others, "file")+" not analysed, for build constraints or the lack of a go.mod")
	}
}

func (l *linter) print(result *project.Outcome) error {
	r := report.Report{
		Findings: result.Diagnostics, StrictWouldAdd: result.StrictWouldAdd, Errors: l.errors, Warnings: l.warnings,
		Dir: cmp.Or(os.Getenv(checkoutVariables[l.format]), l.dir), Version: version(), Sources: source.NewFiles(result.Overlay),
	}
	format := formats[l.format]
	if l.terminal {
		format = report.Terminal(os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableColour(os.Stdout))
	}
	return r.Print(os.Stdout, format)
}

func (l *linter) updateBaseline(result *project.Outcome) error {
	if len(result.Errors) > 0 {
		return errors.New("the baseline was not written, because some code could not be analysed")
	}
	name := cmp.Or(l.writeBaseline, l.pruneBaseline)
	path, err := filepath.Abs(name)
	if err != nil {
		return err
	}
	if l.writeBaseline != "" {
		if err = result.WriteBaseline(path); err == nil {
			note(os.Stderr, fmt.Sprintf("recorded %s in %s", report.Count(len(result.Diagnostics), "finding"), name))
		}
		return err
	}
	dropped, err := result.PruneBaseline(path)
	if err == nil {
		note(os.Stderr, fmt.Sprintf("dropped %s from %s", report.Count(dropped, "mended finding"), name))
	}
	return err
}
