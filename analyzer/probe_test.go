package analyzer_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/urllint/urllint/analyzer"
)

// probeGroups are the folders of testdata/probes that must pass.
var probeGroups = []string{"flow", "evidence", "rules", "templates"}

var probeMark = regexp.MustCompile(`\s*// (BUG|STRICT|HIDDEN|EITHER)\b.*|\{\{/\* (BUG|STRICT|HIDDEN|EITHER) \*/\}\}`)

type sourceLine struct {
	file string
	line int
}

// stripMarks removes the marks from p, so that the analyzer cannot read them, and returns them.
func (p program) stripMarks() map[sourceLine]string {
	marks := map[sourceLine]string{}
	for name, text := range p {
		lines := strings.Split(text, "\n")
		for i, line := range lines {
			if match := probeMark.FindStringSubmatch(line); match != nil {
				marks[sourceLine{name, i + 1}] = match[1] + match[2]
				lines[i] = probeMark.ReplaceAllString(line, "")
			}
		}
		p[name] = strings.Join(lines, "\n")
	}
	return marks
}

func byLine(findings []reported) map[sourceLine]string {
	messages := map[sourceLine]string{}
	for _, found := range findings {
		messages[sourceLine{found.file, found.line}] = found.Message
	}
	return messages
}

func TestProbes(t *testing.T) {
	for _, group := range probeGroups {
		dirs, err := fs.Glob(os.DirFS(filepath.Join("..", "testdata")), path.Join("probes", group, "*"))
		if err != nil || len(dirs) == 0 {
			t.Fatalf("the group %s gave no probes, and error %v", group, err)
		}
		for _, dir := range dirs {
			t.Run(strings.TrimPrefix(dir, "probes/"), func(t *testing.T) {
				p := readFolder(t, dir, dir)
				marks := p.stripMarks()
				b := p.compileSelected(t)
				for _, fault := range probeFaults(marks, byLine(b.lint(analyzer.Config{ShowsTemplates: true})), byLine(b.lint(analyzer.Config{Strict: true, ShowsTemplates: true}))) {
					t.Error(fault)
				}
			})
		}
	}
}

// probeFaults holds one probe's findings against its marks, which testdata/probes/README.md defines.
func probeFaults(marks, byDefault, strict map[sourceLine]string) (faults []string) {
	fault := func(at sourceLine, text string) {
		faults = append(faults, fmt.Sprintf("%s:%d: %s", at.file, at.line, text))
	}
	for at, message := range byDefault {
		if marks[at] == "" || marks[at] == "HIDDEN" {
			fault(at, "unwanted: "+message)
		}
	}
	answered := slices.ContainsFunc(slices.Collect(maps.Keys(byDefault)), func(at sourceLine) bool { return marks[at] == "EITHER" })
	for at, mark := range marks {
		switch {
		case mark == "BUG" && byDefault[at] == "" && !answered:
			fault(at, "missed")
		case (mark == "STRICT" || mark == "HIDDEN") && strict[at] == "":
			fault(at, "missed with -strict")
		}
	}
	slices.Sort(faults)
	return faults
}
