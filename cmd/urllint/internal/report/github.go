package report

import (
	"bufio"
	"fmt"
	"strings"
)

// The escapes that GitHub's runner undoes in a workflow command. Printable has already removed line ends.
var (
	githubMessage  = strings.NewReplacer("%", "%25")
	githubProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// GitHub prints workflow commands, which GitHub Actions shows as annotations.
func GitHub(w *bufio.Writer, r *Report) error {
	for _, d := range r.Findings {
		file := githubProperty.Replace(Printable(slashPath(r.Dir, d.Pos.File)))
		fmt.Fprintf(w, "::error file=%s,line=%d,", file, d.Pos.Line)
		if d.End.Line == d.Pos.Line {
			fmt.Fprintf(w, "col=%d,endColumn=%d,", r.utf16Column(d.Pos), r.utf16Column(d.End))
		} else { // GitHub takes columns only within one line
			fmt.Fprintf(w, "endLine=%d,", d.End.Line)
		}
		// GitHub makes annotations of the first ten only, and its log shows nothing but the message.
		text := Printable(fmt.Sprintf("%s:%d:%d: %s", slashPath(r.Dir, d.Pos.File), d.Pos.Line, d.Pos.Column, d.Message))
		fmt.Fprintf(w, "title=urllint::%s\n", githubMessage.Replace(text))
	}
	return nil
}
