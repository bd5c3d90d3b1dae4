// Package report prints findings, and keeps baselines of them.
package report

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urllint/urllint/cmd/urllint/internal/driver"
)

// A Report is the outcome of a run, ready to be printed.
type Report struct {
	Findings []driver.Diagnostic
	// Errors says what could not be analysed or fixed. JSON and SARIF carry it,
	// so that their readers cannot take a failed run for a clean one.
	Errors []string
	// StrictWouldAdd is the number of findings that only -strict reports.
	StrictWouldAdd int
	// Dir is the directory that paths are relative to.
	Dir     string
	Version string
	Sources *Sources
}

// A Format prints a report. Write errors surface when w is flushed.
type Format func(w *bufio.Writer, r *Report) error

// Print writes the report to w.
func (r *Report) Print(w io.Writer, format Format) error {
	buffered := bufio.NewWriter(w)
	if err := format(buffered, r); err != nil {
		return err
	}
	return buffered.Flush()
}

// Text prints one line for each finding.
func Text(w *bufio.Writer, r *Report) error {
	for _, d := range r.Findings {
		fmt.Fprintf(w, "%s: %s\n", r.place(d.Pos), Printable(d.Message))
	}
	return nil
}

func (r *Report) place(p driver.Position) string {
	return fmt.Sprintf("%s:%d:%d", Printable(Relative(r.Dir, p.File)), p.Line, p.Column)
}

// Relative returns file's path from dir, or file itself if there is none.
func Relative(dir, file string) string {
	if rel, err := filepath.Rel(dir, file); err == nil && filepath.IsLocal(rel) {
		return rel
	}
	// The two may reach one directory by different links, and ".." does not go back through a link.
	if rel, err := filepath.Rel(resolved(dir), filepath.Join(resolved(filepath.Dir(file)), filepath.Base(file))); err == nil {
		return rel
	}
	return file
}

func resolved(dir string) string {
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		return target
	}
	return dir
}

func slashPath(dir, file string) string { return filepath.ToSlash(Relative(dir, file)) }

// message returns a finding's message without the rule's name.
func message(d driver.Diagnostic) string {
	return Printable(strings.TrimPrefix(d.Message, d.Category+": "))
}

// Printable spells out, as Go escapes, whatever in text a terminal or a CI runner would act on.
func Printable(text string) string {
	var b strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if unicode.IsGraphic(r) && (r != utf8.RuneError || size > 1) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.Quote(text[:size]), `"`))
		}
		text = text[size:]
	}
	// GitHub's runner obeys this older form of workflow command anywhere in a line.
	return strings.ReplaceAll(b.String(), "##[", `##\x5b`)
}
