package report

import (
	"bufio"
	"encoding/xml"
	"fmt"
)

type checkstyleFile struct {
	Name   string            `xml:"name,attr"`
	Errors []checkstyleError `xml:"error"`
}

type checkstyleError struct {
	Line     int    `xml:"line,attr"`
	Column   int    `xml:"column,attr"`
	Severity string `xml:"severity,attr"`
	Message  string `xml:"message,attr"`
	Source   string `xml:"source,attr"`
}

// Checkstyle prints the XML of Checkstyle, which Jenkins and many other tools read.
func Checkstyle(w *bufio.Writer, r *Report) error {
	var files []checkstyleFile
	for i, d := range r.Findings {
		if i == 0 || d.Pos.File != r.Findings[i-1].Pos.File {
			files = append(files, checkstyleFile{Name: Printable(slashPath(r.Dir, d.Pos.File))})
		}
		file := &files[len(files)-1]
		file.Errors = append(file.Errors, checkstyleError{d.Pos.Line, r.utf16Column(d.Pos), "error", message(d), "urllint." + d.Category})
	}
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name         `xml:"checkstyle"`
		Version string           `xml:"version,attr"`
		Files   []checkstyleFile `xml:"file"`
	}{Version: "5.0", Files: files}, "", "  ")
	fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	return err
}
