package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"

	"github.com/urllint/urllint/cmd/urllint/internal/driver"
	"github.com/urllint/urllint/cmd/urllint/internal/project"
	"github.com/urllint/urllint/cmd/urllint/internal/report"
)

var formats = map[string]report.Format{"text": report.Text, "json": report.JSON, "sarif": report.SARIF, "github": report.GitHub}

// A linter is one run of the command on some packages.
type linter struct {
	options
	dir      string
	terminal bool // a person reads the findings
	projects *project.Set
	errors   []string // each makes the exit status exitError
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
	for _, text := range l.errors {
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
	onlyShown := l.terminal && !l.fix && !l.diff && l.writeBaseline == ""
	if onlyShown {
		l.overrides.Set("unsafe-fixes", "true") // they are only shown, and marked
	}
	if l.writeBaseline != "" {
		l.overrides.Baseline = new("")
	}
	l.projects = project.NewSet(l.overrides)
	l.projects.CountStrict = onlyShown

	result, err := l.analyse(nil)
	if err != nil {
		return false, err
	}
	for _, e := range result.Errors {
		l.fail(e)
		_, _ = os.Stderr.WriteString(e.Stack)
	}
	l.noteSkipped(result.Skipped)

	switch {
	case l.writeBaseline != "":
		return false, l.record(result)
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
		Dir: l.dir, Args: l.targets(), Tags: l.tags, Overlay: overlay, CacheDir: driver.DefaultCacheDir(), Progress: progress.Update,
	})
}

func (l *linter) relative(file string) string { return report.Relative(l.dir, file) }

// fail records an error, with the paths in it shortened like those of findings.
func (l *linter) fail(err error) {
	text := err.Error()
	if prefix := l.dir + string(filepath.Separator); filepath.Dir(l.dir) != l.dir {
		text = strings.ReplaceAll(" "+text, " "+prefix, " ")[1:]
	}
	l.errors = append(l.errors, report.Printable(text))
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
		Findings: result.Diagnostics, StrictWouldAdd: result.StrictWouldAdd, Errors: l.errors,
		Dir: l.dir, Version: version(), Sources: report.NewSources(nil),
	}
	format := formats[l.format]
	switch {
	case l.terminal:
		format = report.Terminal(os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb")
	case l.format == "github" || l.format == "sarif":
		// GitHub finds files from the root of the checkout, whatever the step's directory.
		r.Dir = cmp.Or(os.Getenv("GITHUB_WORKSPACE"), l.dir)
	}
	return r.Print(os.Stdout, format)
}

func (l *linter) record(result *project.Outcome) error {
	if len(result.Errors) > 0 {
		return errors.New("the baseline was not written, because some code could not be analysed")
	}
	path, err := filepath.Abs(l.writeBaseline)
	if err != nil {
		return err
	}
	if err := report.WriteBaseline(path, result.Result, report.NewSources(nil)); err != nil {
		return err
	}
	note(os.Stderr, fmt.Sprintf("recorded %s in %s", report.Count(len(result.Diagnostics), "finding"), l.writeBaseline))
	return nil
}
