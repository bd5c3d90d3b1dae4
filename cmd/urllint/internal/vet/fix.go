package vet

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"

	"golang.org/x/tools/go/analysis"

	"github.com/urllint/urllint/cmd/urllint/internal/driver"
	"github.com/urllint/urllint/cmd/urllint/internal/project"
	"github.com/urllint/urllint/cmd/urllint/internal/rewrite"
)

// fix prints the package's fixes as a diff, or leaves the fixed files in an archive that the go
// command unpacks after the build. unitchecker could do both, but it reformats each file that
// it touches, drops its CRLF line ends, and writes it even if it no longer parses.
func fix(pass *analysis.Pass, findings []analysis.Diagnostic, p *project.Project, diff bool, archive string) error {
	result := driver.Result{Diagnostics: newFindings(pass.Fset, findings, p), Files: make(map[string][sha256.Size]byte)}
	for _, syntax := range pass.Files {
		// All that is left of the text that was parsed is its size.
		file := pass.Fset.File(syntax.FileStart)
		if text, err := os.ReadFile(file.Name()); err == nil && len(text) == file.Size() {
			result.Files[file.Name()] = sha256.Sum256(text)
		}
	}
	changes := rewrite.NewChanges()
	changes.Add(&result)

	name := func(file string) string { return file }
	if err := errors.Join(changes.Errors(name)...); err != nil {
		return err
	}
	switch {
	case diff:
		_, err := fmt.Print(changes.Diff(name))
		return err
	case archive == "":
		return errors.New("-fix needs go vet or go fix of Go 1.26 or later")
	}
	return writeArchive(archive, changes)
}

func writeArchive(path string, changes *rewrite.Changes) error {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, file := range changes.Files() {
		w, err := archive.Create(file)
		if err != nil {
			return err
		}
		if _, err := w.Write(changes.Fixed[file]); err != nil {
			return err
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	return os.WriteFile(path, data.Bytes(), 0o666)
}
