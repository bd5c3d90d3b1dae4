package report

import (
	"bufio"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/urllint/urllint/cmd/urllint/internal/driver"
	"github.com/urllint/urllint/cmd/urllint/internal/manual"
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
			"help":             object{"text": manual.Explain(rule), "markdown": manual.Markdown(rule)},
		})
	}
	results, seen := []object{}, make(map[string]int)
	for _, d := range r.Findings {
		s := r.Sources.site(r.Dir, d)
		identity := digest(s.File, s.In, s.Rule, withoutSpace(s.Code))
		seen[identity]++
		results = append(results, r.sarifResult(d, fmt.Sprintf("%s:%d", identity, seen[identity])))
	}
	notifications := []object{}
	for _, text := range r.Errors {
		notifications = append(notifications, object{"level": "error", "message": sarifMessage(text)})
	}
	root := url.URL{Scheme: "file", Path: strings.TrimSuffix("/"+strings.TrimPrefix(filepath.ToSlash(r.Dir), "/"), "/") + "/"}
	return newEncoder(w, "  ").Encode(object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":               object{"driver": object{"name": "urllint", "version": r.Version, "rules": rules}},
			"invocations":        []object{{"executionSuccessful": len(r.Errors) == 0, "toolExecutionNotifications": notifications}},
			"originalUriBaseIds": object{sourceRoot: object{"uri": root.String()}},
			"columnKind":         "utf16CodeUnits",
			"results":            results,
		}},
	})
}

func (r *Report) sarifResult(d driver.Diagnostic, fingerprint string) object {
	related, fixes := []object{}, []object{}
	notes := NotesOf(d)
	for i, note := range notes.Related {
		related = append(related, object{
			"id": i + 1, "physicalLocation": r.sarifLocation(note.Pos, note.End), "message": sarifMessage(Printable(note.Message)),
		})
	}
	for _, fix := range d.Fixes {
		fixes = append(fixes, r.sarifFix(fix))
	}
	result := object{
		"ruleId":              d.Category,
		"level":               "warning",
		"message":             sarifMessage(message(d)),
		"locations":           []object{{"physicalLocation": r.sarifLocation(d.Pos, d.End)}},
		"partialFingerprints": object{"urllint/v1": fingerprint},
		"relatedLocations":    related,
		"fixes":               fixes,
	}
	if len(notes.Trace) > 0 {
		result["codeFlows"] = []object{r.sarifCodeFlow(notes.Trace)}
	}
	return result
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
		src := r.Sources.file(e.File)
		replacements[e.File] = append(replacements[e.File], object{
			"deletedRegion":   r.sarifRegion(src.position(e.File, e.Start), src.position(e.File, e.End)),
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
	reference := url.URL{Path: slashPath(r.Dir, file)}
	return object{"uri": reference.String(), "uriBaseId": sourceRoot}
}

func (r *Report) sarifRegion(pos, end driver.Position) object {
	return object{
		"startLine": pos.Line, "startColumn": r.Sources.utf16Column(pos),
		"endLine": end.Line, "endColumn": r.Sources.utf16Column(end),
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
