package project

import (
	"os"
	"path/filepath"
	"slices"
)

// ArgumentsFor returns the arguments of a run that gives the findings in some files.
// Any package of its module can use a template, so one of those stands for them all.
func ArgumentsFor(files []string) (args []string) {
	for _, file := range files {
		if filepath.Ext(file) != ".go" {
			file = moduleAbove(filepath.Dir(file))
		}
		if file != "" {
			args = append(args, file)
		}
	}
	slices.Sort(args)
	return slices.Compact(args)
}

func moduleAbove(dir string) string {
	if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
		return dir
	}
	if parent := filepath.Dir(dir); parent != dir {
		return moduleAbove(parent)
	}
	return ""
}
