package report

import (
	"bufio"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urllint/urllint/analyzer"
	"github.com/urllint/urllint/cmd/urllint/internal/driver"
	"github.com/urllint/urllint/cmd/urllint/internal/manual"
	"github.com/urllint/urllint/internal/source"
)

// An object is one of SARIF's many one-off JSON objects. A test checks them against the schema.
type object = map[string]any

const sourceRoot = "%SRCROOT%"

// SARIF prints a SARIF 2.1.0 log.
func SARIF(w *bufio.Writer, r *Report) error {
	rules := []object{}
	for _, rule := range manual.Rules() {
		rules = append(rules, object{
			"id":               rule.Name,
			"shortDescription": object{"text": rule.Summary},
			"fullDescription":  object{"text": fullDescription(rule)},
			"help":             object{"text": manual.Explain(rule), "markdown": manual.Markdown(rule)},
		})
	}
	results, fingerprints, hashes := []object{}, r.fingerprints(), map[string][]string{}
	for i, d := range r.Findings {
		if hashes[d.Pos.File] == nil {
			hashes[d.Pos.File] = lineHashes(r.Sources.Get(d.Pos.File).Text)
		}
		prints := object{"urllint/v1": fingerprints[i]}
		if lines := hashes[d.Pos.File]; d.Pos.Line >= 1 && d.Pos.Line <= len(lines) {
			prints["primaryLocationLineHash"] = lines[d.Pos.Line-1]
		}
		results = append(results, r.sarifResult(d, prints))
	}
	notifications := []object{}
	for _, text := range r.Errors {
		notifications = append(notifications, object{"level": "error", "message": sarifMessage(text)})
	}
	for _, text := range r.Warnings {
		notifications = append(notifications, object{"level": "warning", "message": sarifMessage(text)})
	}
	return newEncoder(w, "  ").Encode(object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":               object{"driver": object{"name": "urllint", "version": r.Version, "rules": rules}},
			"invocations":        []object{{"executionSuccessful": len(r.Errors) == 0, "toolExecutionNotifications": notifications}},
			"originalUriBaseIds": object{sourceRoot: object{"uri": strings.TrimSuffix(fileURI(r.Dir), "/") + "/"}},
			"columnKind":         "utf16CodeUnits",
			"results":            results,
		}},
	})
}

func (r *Report) sarifResult(d driver.Diagnostic, fingerprints object) object {
	related, fixes := []object{}, []object{}
	notes := NotesOf(d)
	// GitHub shows a related place only if the message links to it.
	var links []string
	for i, note := range inRepository(notes.Related) {
		links = append(links, fmt.Sprintf("[%s](%d)", sarifBrackets.Replace(Printable(note.Message)), i+1))
		related = append(related, object{
			"id": i + 1, "physicalLocation": r.sarifLocation(note.Pos, note.End), "message": sarifMessage(Printable(note.Message)),
		})
	}
	for _, fix := range d.Fixes {
		fixes = append(fixes, r.sarifFix(fix))
	}
	text := sarifMessage(message(d))
	if len(links) > 0 {
		text = object{"text": sarifBraces.Replace(sarifBrackets.Replace(message(d)) + ". See: " + strings.Join(links, ", "))}
	}
	result := object{
		"ruleId":              d.Category,
		"level":               "warning",
		"message":             text,
		"locations":           []object{{"physicalLocation": r.sarifLocation(d.Pos, d.End)}},
		"partialFingerprints": fingerprints,
		"relatedLocations":    related,
		"fixes":               fixes,
	}
	if trace := inRepository(notes.Trace); len(trace) > 0 {
		result["codeFlows"] = []object{r.sarifCodeFlow(trace)}
	}
	return result
}

// fullDescription returns the summary and the first paragraph of the rule's page.
func fullDescription(rule analyzer.Rule) string {
	first, _, _ := strings.Cut(strings.TrimSpace(rule.Why), "\n\n")
	return "Reports " + rule.Summary + ". " + strings.Join(strings.Fields(first), " ")
}

// inRepository leaves out the places in the module cache and the toolchain, which no reader of the log can open.
func inRepository(places []driver.Related) []driver.Related {
	return slices.DeleteFunc(slices.Clone(places), func(place driver.Related) bool { return place.ReadOnly })
}

func (r *Report) sarifCodeFlow(trace []driver.Related) object {
	var steps []object
	for _, step := range trace {
		steps = append(steps, object{"location": object{
			"physicalLocation": r.sarifLocation(step.Pos, step.End), "message": sarifMessage(Printable(step.Message)),
		}})
	}
	return object{"threadFlows": []object{{"locations": steps}}}
}

func (r *Report) sarifFix(fix driver.Fix) object {
	var files []string
	replacements := make(map[string][]object)
	for _, e := range fix.Edits {
		if replacements[e.File] == nil {
			files = append(files, e.File)
		}
		replacements[e.File] = append(replacements[e.File], object{
			"deletedRegion":   r.sarifRegion(position(r.Sources, e.File, e.Start), position(r.Sources, e.File, e.End)),
			"insertedContent": object{"text": string(e.NewText)},
		})
	}
	var changes []object
	for _, file := range files {
		changes = append(changes, object{"artifactLocation": r.sarifArtifact(file), "replacements": replacements[file]})
	}
	return object{"description": sarifMessage(Printable(fix.Message)), "artifactChanges": changes}
}

func (r *Report) sarifLocation(pos, end driver.Position) object {
	return object{"artifactLocation": r.sarifArtifact(pos.File), "region": r.sarifRegion(pos, end)}
}

func (r *Report) sarifArtifact(file string) object {
	path := source.Relative(r.Dir, file)
	if filepath.IsAbs(path) { // it is on another drive
		return object{"uri": fileURI(path)}
	}
	reference := url.URL{Path: filepath.ToSlash(path)}
	return object{"uri": reference.String(), "uriBaseId": sourceRoot}
}

func fileURI(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

func (r *Report) sarifRegion(pos, end driver.Position) object {
	return object{
		"startLine": pos.Line, "startColumn": r.utf16Column(pos),
		"endLine": end.Line, "endColumn": r.utf16Column(end),
	}
}

// In a SARIF message {0} is a placeholder and [text](target) a link.
var (
	sarifBraces   = strings.NewReplacer("{", "{{", "}", "}}")
	sarifBrackets = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
)

func sarifMessage(text string) object {
	if strings.Contains(text, "](") {
		text = sarifBrackets.Replace(text)
	}
	return object{"text": sarifBraces.Replace(text)}
}
