package analyzer_test

import (
	"html"
	"maps"
	"net/url"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/urllint/urllint/analyzer"
)

var (
	templateLabel   = regexp.MustCompile(`\b((?:good|bad)-[\w-]+):`)
	templateWitness = regexp.MustCompile(`so (".*") arrives as (".*");`)
	// printedURL matches the last URL of a line.
	printedURL = regexp.MustCompile(`^.*(?:(?:href|action|get)=["']?|1x, | https://h|: )(/[^"'>]*?)(?:["'>]| to go on| 2x|$)`)
)

// buildTemplates returns a function that runs p, and gives by label what a server reads of the sample.
func buildTemplates(t *testing.T, p program) func(sample string) map[string]string {
	root := t.TempDir()
	p.writeTo(t, root)
	dir := filepath.Join(root, "templates")
	run := func(name string, args ...string) string {
		cmd := exec.CommandContext(t.Context(), name, args...)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", cmd, err, out)
		}
		return string(out)
	}
	run("go", "build", "-o", "templates.exe")
	return func(sample string) map[string]string {
		received := map[string]string{}
		for line := range strings.SplitSeq(run(filepath.Join(dir, "templates.exe"), sample, "configured"), "\n") {
			if label, link := templateLabel.FindStringSubmatch(line), printedURL.FindStringSubmatch(line); label != nil && link != nil {
				received[label[1]] = receivedIn(parsed(html.UnescapeString(link[1])))
			}
		}
		return received
	}
}

func receivedIn(u *url.URL) string {
	if _, rest, ok := strings.Cut(u.Path, "/p/"); ok {
		return strings.TrimSuffix(rest, "/end")
	}
	return u.Query().Get("k")
}

// labelOf returns the label of the template line that a finding is at, or that its trace ends at.
func labelOf(b *build, found reported) string {
	label := templateLabel.FindStringSubmatch(strings.Split(b.source[found.file], "\n")[found.line-1])
	for _, step := range slices.Backward(found.Related) {
		if at := programFiles.Position(step.Pos); label == nil && strings.HasPrefix(step.Message, string(analyzer.Step)) {
			label = templateLabel.FindStringSubmatch(strings.Split(b.source[filepath.ToSlash(at.Filename[len(b.root)+1:])], "\n")[at.Line-1])
		}
	}
	if label == nil {
		return ""
	}
	return label[1]
}

func TestTemplateWitnesses(t *testing.T) {
	p := readFolder(t, "templates", "templates")
	b, receive := p.compileSelected(t), buildTemplates(t, p)
	isReported := map[string]bool{}
	for _, found := range b.lint(analyzer.Config{ShowsTemplates: true}) {
		label, witness := labelOf(b, found), templateWitness.FindStringSubmatch(found.Message)
		if isReported[label] = true; !strings.HasPrefix(label, "bad-") || witness == nil {
			t.Errorf("unwanted: %s", found)
			continue
		}
		sent, _ := strconv.Unquote(witness[1])
		if got := strconv.Quote(receive(sent)[label]); got != witness[2] {
			t.Errorf("%s, but it arrives as %s", found, got)
		}
	}
	const sample = "a b&c+d?e#f/g%41"
	received := receive(sample)
	for _, name := range slices.Sorted(maps.Keys(p)) {
		for _, match := range templateLabel.FindAllStringSubmatch(p[name], -1) {
			if label := match[1]; strings.HasPrefix(label, "bad-") && !isReported[label] {
				t.Errorf("%s: %s is missed", name, label)
			} else if strings.HasPrefix(label, "good-") && received[label] != sample {
				t.Errorf("%s: in %s, %q arrives as %q", name, label, sample, received[label])
			}
		}
	}
}

func TestTemplateFixes(t *testing.T) {
	b := readFolder(t, "templates", "templates").compileSelected(t)
	findings := b.lint(analyzer.Config{ShowsTemplates: true, UnsafeFixes: true})
	const sample = "a b&c+d?e#f/g%41"
	received, fixed := buildTemplates(t, b.fix(findings))(sample), 0
	for _, found := range findings {
		for _, fix := range found.SuggestedFixes {
			if fixed++; !analyzer.IsUnsafeFix(fix.Message) || received[labelOf(b, found)] != sample {
				t.Errorf("%s: after %q, %q arrives as %q", found, fix.Message, sample, received[labelOf(b, found)])
			}
		}
	}
	if fixed == 0 {
		t.Error("nothing was fixed")
	}
}

func TestTemplateFindingsMoveToGo(t *testing.T) {
	b := readFolder(t, "probes/templates/html_embedded", "app").compileSelected(t)
	findings := b.lint(analyzer.Config{UnsafeFixes: true})
	for _, found := range findings {
		line := strings.Split(b.source[found.file], "\n")[found.line-1]
		if !strings.Contains(line, "ParseFS") || !strings.Contains(found.Message, ": in pages/note.html, line ") || len(found.SuggestedFixes) > 0 {
			t.Errorf("%s, with %d fixes", found, len(found.SuggestedFixes))
		}
		for _, related := range found.Related {
			if at := programFiles.Position(related.Pos); filepath.Ext(at.Filename) != ".go" {
				t.Errorf("%s points to %s", found, at)
			}
		}
	}
	if len(findings) != 3 {
		t.Errorf("got %v, want three findings", findings)
	}
}
