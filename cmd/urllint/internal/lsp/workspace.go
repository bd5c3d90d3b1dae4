package lsp

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/urllint/urllint/analyzer"
	"github.com/urllint/urllint/cmd/urllint/internal/driver"
	"github.com/urllint/urllint/cmd/urllint/internal/project"
	"github.com/urllint/urllint/cmd/urllint/internal/report"
	"github.com/urllint/urllint/internal/assets"
)

// A workspace is the open Go files and templates. Only the goroutine that reads messages changes it.
type workspace struct {
	options Options
	latest  atomic.Pointer[snapshot]

	mu       sync.Mutex
	sessions map[string]*driver.Session // by group
}

// A snapshot is the open documents at one moment.
type snapshot struct {
	*workspace
	documents map[string]*document // by path
	findings  sync.Map             // path to []driver.Diagnostic, once they are known
}

func newWorkspace(opts Options) *workspace {
	w := &workspace{options: opts, sessions: map[string]*driver.Session{}}
	w.set(map[string]*document{})
	return w
}

func (w *workspace) current() *snapshot { return w.latest.Load() }

func (w *workspace) set(documents map[string]*document) {
	w.latest.Store(&snapshot{workspace: w, documents: documents})
}

// touch forgets the findings, because something on the disk has changed.
func (w *workspace) touch(paths ...string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, session := range w.sessions {
		session.Changed(paths...)
	}
	w.set(w.current().documents)
}

// apply opens, changes or closes a document.
func (w *workspace) apply(method string, params notificationParams) error {
	item := params.TextDocument
	path := pathOf(item.URI)
	if filepath.Ext(path) != ".go" && !assets.IsNamedLikeTemplate(path) {
		return nil
	}
	documents := maps.Clone(w.current().documents)
	switch doc := documents[path]; {
	case method == "textDocument/didOpen":
		documents[path] = newDocument(item.URI, item.Version, []byte(item.Text))
	case doc == nil:
		return fmt.Errorf("%s is not open", item.URI)
	case method == "textDocument/didClose":
		delete(documents, path)
	default:
		doc = &document{doc.uri, path, item.Version, doc.text, doc.lines}
		for _, change := range params.ContentChanges {
			start, end := 0, len(doc.text)
			if change.Range != nil {
				start, end = doc.offset(change.Range.Start), doc.offset(change.Range.End)
			}
			text := slices.Concat(doc.text[:min(start, end)], []byte(change.Text), doc.text[max(start, end):])
			doc = newDocument(doc.uri, item.Version, text)
		}
		documents[path] = doc
	}
	w.set(documents)
	return nil
}

// groupOf names the files that are analysed together. It is their configuration file,
// so that a mistake in one does not silence the files of another.
func groupOf(path string) string { return analyzer.FindConfig(filepath.Dir(path)) }

func (s *snapshot) groups() map[string][]string {
	groups := map[string][]string{}
	for _, path := range slices.Sorted(maps.Keys(s.documents)) {
		group := groupOf(path)
		groups[group] = append(groups[group], path)
	}
	return groups
}

// session returns the group's session, and lets go of those that no open file needs.
func (w *workspace) session(group string, open map[string][]string) *driver.Session {
	w.mu.Lock()
	defer w.mu.Unlock()
	maps.DeleteFunc(w.sessions, func(group string, _ *driver.Session) bool { return open[group] == nil })
	if w.sessions[group] == nil {
		w.sessions[group] = new(driver.Session)
	}
	return w.sessions[group]
}

// lint analyses a group of files and notes their findings. It returns the trouble that the
// editor's other Go tools would not show; errors in the code are theirs.
func (s *snapshot) lint(ctx context.Context, group string, inspect *driver.Inspection) (trouble []string) {
	groups := s.groups()
	paths := groups[group]
	// A page without actions is not worth the analysis of its whole module.
	args := project.ArgumentsFor(slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		return filepath.Ext(path) != ".go" && !bytes.Contains(s.documents[path].text, []byte("{{"))
	}))
	if len(args) == 0 {
		return nil
	}
	overlay := make(map[string][]byte, len(s.documents))
	for path, doc := range s.documents {
		overlay[path] = doc.text
	}
	result, err := project.NewSet(s.options.Overrides).Lint(ctx, s.session(group, groups).Run, driver.Options{
		Dir: filepath.Dir(paths[0]), Args: args, Overlay: overlay,
		Partial: true, SkipReadOnly: true, CacheDir: s.options.CacheDir, Inspect: inspect,
	})
	if ctx.Err() != nil {
		return nil
	}
	if err != nil {
		result, trouble = &project.Outcome{Result: new(driver.Result)}, []string{err.Error()}
	}
	for _, e := range result.Errors {
		if e.Tooling {
			trouble = append(trouble, e.Error())
		}
	}
	for _, u := range result.Unloaded {
		if u.Cause.Tooling {
			trouble = append(trouble, u.Configuration+": "+u.Cause.Error())
		}
	}
	byFile := map[string][]driver.Diagnostic{}
	for _, d := range result.Diagnostics {
		byFile[d.Pos.File] = append(byFile[d.Pos.File], d)
	}
	for _, path := range paths {
		s.findings.Store(path, byFile[path])
	}
	return trouble
}

// findingsIn analyses the document unless that has been done.
func (s *snapshot) findingsIn(ctx context.Context, doc *document) []driver.Diagnostic {
	if _, known := s.findings.Load(doc.path); !known {
		s.lint(ctx, groupOf(doc.path), nil)
	}
	value, _ := s.findings.Load(doc.path)
	findings, _ := value.([]driver.Diagnostic)
	return findings
}

// diagnostics converts findings, reading each other file that they point into once.
func (s *snapshot) diagnostics(doc *document, findings []driver.Diagnostic) []diagnostic {
	files := maps.Clone(s.documents)
	list := make([]diagnostic, len(findings))
	for i, f := range findings {
		list[i] = diagnostic{
			Range: doc.span(f.Pos.Offset, f.End.Offset), Severity: severityWarning, Source: "urllint",
			Code: f.Category, Message: strings.TrimPrefix(f.Message, f.Category+": "),
		}
		notes := report.NotesOf(f)
		for _, r := range slices.Concat(notes.Trace, notes.Remarks) {
			if files[r.Pos.File] == nil {
				text, _ := os.ReadFile(r.Pos.File) // without it, the link is to the top of the file
				files[r.Pos.File] = newDocument(uriOf(r.Pos.File), 0, text)
			}
			other := files[r.Pos.File]
			list[i].RelatedInformation = append(list[i].RelatedInformation,
				related{location{other.uri, other.span(r.Pos.Offset, r.End.Offset)}, r.Message})
		}
	}
	return list
}
