// Package modules finds the modules whose settings bear on a run that another tool drives.
package modules

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
)

// Local returns the working directory with the modules of its go.mod or go.work,
// and the directories that their replace directives name.
func Local() (main, replacements []string, err error) {
	workDir, err := os.Getwd()
	if err != nil {
		return nil, nil, err
	}
	// GOPATH mode has no modules. Any other failure has already stopped the tool that asks.
	main = append(goLines("list", "-m", "-f", "{{.Dir}}"), workDir)
	for _, dir := range main {
		text, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
		if file, err := modfile.Parse("go.mod", text, nil); err == nil {
			replacements = append(replacements, directories(dir, file.Replace)...)
		}
	}
	for _, work := range goLines("env", "GOWORK") {
		text, _ := os.ReadFile(work)
		if file, err := modfile.ParseWork(work, text, nil); err == nil {
			replacements = append(replacements, directories(filepath.Dir(work), file.Replace)...)
		}
	}
	return main, replacements, nil
}

func goLines(args ...string) []string {
	out, _ := exec.Command("go", args...).Output()
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' })
}

func directories(from string, directives []*modfile.Replace) (dirs []string) {
	for _, r := range directives {
		switch {
		case r.New.Version != "":
		case filepath.IsAbs(r.New.Path):
			dirs = append(dirs, r.New.Path)
		default:
			dirs = append(dirs, filepath.Join(from, r.New.Path))
		}
	}
	return dirs
}
