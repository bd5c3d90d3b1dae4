package report

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/urllint/urllint/analyzer"
	"github.com/urllint/urllint/cmd/urllint/internal/driver"
	"github.com/urllint/urllint/internal/source"
)

// Select Graphic Rendition codes.
const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	green  = "32"
	yellow = "33"
	cyan   = "36"
)

// maxShown is the most bytes shown of the operand, and of the text on each side of it.
const maxShown = 120

// traceEnds is the number of steps shown at each end of a long trace.
const traceEnds = 2

type terminal struct {
	*Report
	w      *bufio.Writer
	colour bool
}

// Terminal returns the format for people: each finding with its source line, origin and fix.
func Terminal(colour bool) Format {
	return func(w *bufio.Writer, r *Report) error {
		t := terminal{r, w, colour}
		for _, d := range r.Findings {
			t.finding(d)
		}
		t.summary()
		if r.StrictWouldAdd > 0 {
			fmt.Fprintln(w, t.paint(faint, "-strict would add "+Count(r.StrictWouldAdd, "finding")+"."))
		}
		return nil
	}
}

func (t terminal) paint(style, text string) string {
	if !t.colour {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

func (t terminal) finding(d driver.Diagnostic) {
	fmt.Fprintf(t.w, "%s: %s: %s\n", t.paint(bold, t.place(d.Pos)), t.paint(red, d.Category), message(d))
	number := "  " + strconv.Itoa(d.Pos.Line)
	margin := strings.Repeat(" ", len(number))

	src := t.Sources.Get(d.Pos.File)
	start, end := src.Line(d.Pos.Line)
	from := t.offset(d.Pos)
	to := min(max(from, t.offset(d.End)), end)
	if start < end {
		before, operand := shown(tail(string(src.Text[start:from]))), shown(head(string(src.Text[from:to])))
		before = strings.TrimLeft(before, " ")
		fmt.Fprintf(t.w, "%s %s%s%s\n", t.paint(faint, number+" |"), before, operand, shown(head(string(src.Text[to:end]))))
		fmt.Fprintf(t.w, "%s %*s%s\n", t.paint(faint, margin+" |"), cells(before), "", t.paint(red, strings.Repeat("^", max(1, cells(operand)))))
	}
	labelled := func(style, label, text string) {
		if text != "" {
			fmt.Fprintf(t.w, "%s %s %s\n", margin, t.paint(style, label), Printable(text))
		}
	}
	notes := NotesOf(d)
	for _, line := range t.briefTrace(d, notes.Trace) {
		labelled(cyan, "trace:", line)
	}
	for _, remark := range notes.Remarks {
		labelled(cyan, "note:", t.place(remark.Pos)+": "+remark.Message)
	}
	labelled(cyan, "because:", notes.Reason)
	for _, fix := range d.Fixes {
		labelled(green, "fix:", fix.Message)
		if line, _ := fixedLine(src, d.Pos, fix); line != "" {
			fmt.Fprintf(t.w, "%s %s\n", t.paint(green, margin+" +"), strings.TrimLeft(shown(line), " "))
		}
	}
	labelled(yellow, "not fixed by -fix:", notes.FixCaveat)
	fmt.Fprintln(t.w)
}

// briefTrace returns a line for each step, or for the ends of a long trace. A trace
// that never leaves the finding says no more than the source line does.
func (t terminal) briefTrace(d driver.Diagnostic, trace []driver.Related) (lines []string) {
	if !slices.ContainsFunc(trace, func(step driver.Related) bool { return !overlaps(d, step) }) {
		return nil
	}
	for _, step := range trace {
		lines = append(lines, t.place(step.Pos)+": "+step.Message)
	}
	if hidden := len(lines) - 2*traceEnds; hidden > 1 {
		return slices.Replace(lines, traceEnds, traceEnds+hidden, fmt.Sprintf("... %d more steps (-format json has them all)", hidden))
	}
	return lines
}

// fixedLine returns the line at pos as the fix would leave it, or "" if one short line cannot show that,
// and whether the fix changes nothing else.
func fixedLine(src *source.File, pos driver.Position, fix driver.Fix) (line string, whole bool) {
	done, end := src.Line(pos.Line)
	start, whole := done, true
	byOffset := func(a, b driver.Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) }
	for _, e := range slices.SortedStableFunc(slices.Values(fix.Edits), byOffset) {
		if e.File != pos.File || e.End < start || e.Start > end {
			whole = false
			continue
		}
		if e.Start < done || e.End > end {
			return "", false
		}
		line, done = line+string(src.Text[done:e.Start])+string(e.NewText), e.End
	}
	if line == "" || strings.Contains(line, "\n") || end-start > 2*maxShown {
		return "", false
	}
	return line + string(src.Text[done:end]), whole
}

func (t terminal) summary() {
	if len(t.Findings) == 0 {
		return
	}
	safe, unsafe := 0, 0
	for _, d := range t.Findings {
		switch {
		case len(d.Fixes) == 0:
		case analyzer.IsUnsafeFix(d.Fixes[0].Message):
			unsafe++
		default:
			safe++
		}
	}
	fmt.Fprint(t.w, t.paint(bold, Count(len(t.Findings), "finding")))
	if safe > 0 {
		fmt.Fprintf(t.w, "; -fix mends %d", safe)
	}
	if unsafe > 0 {
		fmt.Fprintf(t.w, "; -fix -unsafe-fixes mends %d", safe+unsafe)
	}
	fmt.Fprintf(t.w, ". For the reasons, run: urllint explain %s\n", t.Findings[0].Category)
}

// Count returns n and the noun, in the plural if need be.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

func shown(code string) string {
	return Printable(strings.ReplaceAll(strings.TrimPrefix(code, "\uFEFF"), "\t", " "))
}

func head(text string) string {
	if len(text) <= maxShown {
		return text
	}
	return strings.ToValidUTF8(text[:maxShown], "") + "..."
}

func tail(text string) string {
	if len(text) <= maxShown {
		return text
	}
	return "..." + strings.ToValidUTF8(text[len(text)-maxShown:], "")
}

// cells returns the number of terminal columns that text takes.
func cells(text string) (n int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
