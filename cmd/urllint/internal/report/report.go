// Package report prints findings.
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
	"github.com/urllint/urllint/internal/source"
)

// A Report is the outcome of a run, ready to be printed.
type Report struct {
	Findings []driver.Diagnostic
	// Errors says what could not be analysed or fixed. JSON and SARIF carry it,
	// so that their readers cannot take a failed run for a clean one.
	Errors []string
	// Warnings says what the reader should know, though it does not fail the run.
	Warnings []string
	// StrictWouldAdd is the number of findings that only -strict reports.
	StrictWouldAdd int
	// Dir is the directory that paths are relative to.
	Dir     string
	Version string
	Sources *source.Files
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
	return fmt.Sprintf("%s:%d:%d", Printable(source.Relative(r.Dir, p.File)), p.Line, p.Column)
}

func slashPath(dir, file string) string { return filepath.ToSlash(source.Relative(dir, file)) }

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
