package lsp

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/sourcegraph/jsonrpc2"
)

// Not every editor reports changes on the disk, so an idle server looks for itself:
// this often, but never for more than a fiftieth of the time.
const (
	pollInterval = 2 * time.Second
	pollRest     = 50
)

// A publisher keeps the editor's diagnostics up to date with the workspace.
type publisher struct {
	conn      *jsonrpc2.Conn
	workspace *workspace
	debounce  time.Duration
	stop      context.CancelFunc
	wake      chan struct{}

	// mu is held to change the workspace and to publish, so nothing stale is ever sent.
	mu        sync.Mutex
	abandon   context.CancelFunc
	published map[string]publishParams // by path
	trouble   []string                 // on show
}

func newPublisher(conn *jsonrpc2.Conn, w *workspace, debounce time.Duration, stop context.CancelFunc) *publisher {
	return &publisher{
		conn: conn, workspace: w, debounce: debounce, stop: stop,
		wake: make(chan struct{}, 1), abandon: func() {}, published: map[string]publishParams{},
	}
}

// update makes a change to the workspace, and abandons the work on what it was before.
func (p *publisher) update(change func() error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := change(); err != nil {
		return err
	}
	p.abandon()
	documents := p.workspace.current().documents
	for path, last := range p.published {
		if documents[path] == nil {
			delete(p.published, path)
			p.notify("textDocument/publishDiagnostics", publishParams{URI: last.URI, Diagnostics: []diagnostic{}})
		}
	}
	select {
	case p.wake <- struct{}{}:
	default:
	}
	return nil
}

func (p *publisher) run(ctx context.Context) {
	timer := time.NewTimer(pollInterval)
	defer timer.Stop()
	for woken := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-p.wake:
			woken = true
			timer.Reset(p.debounce)
		case <-timer.C:
			started, rest := time.Now(), pollInterval
			if changed := p.refresh(ctx); !woken && !changed {
				rest = max(rest, pollRest*time.Since(started))
			}
			woken = false
			timer.Reset(rest)
		}
	}
}

// refresh analyses the open documents, and reports whether it had news for the editor.
func (p *publisher) refresh(ctx context.Context) (changed bool) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	p.mu.Lock()
	snap := p.workspace.current()
	p.abandon = cancel
	p.mu.Unlock()

	var trouble []string
	groups := snap.groups()
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		trouble = append(trouble, snap.lint(ctx, group, nil)...)
		for _, path := range groups[group] {
			doc := snap.documents[path]
			changed = ctx.Err() == nil && p.publish(ctx, doc, snap.diagnostics(doc, snap.findingsIn(ctx, doc))) || changed
		}
	}
	if ctx.Err() == nil {
		for _, text := range trouble {
			if !slices.Contains(p.trouble, text) {
				p.notify("window/showMessage", message{messageError, "urllint: " + text})
			}
		}
		p.trouble = trouble
	}
	return changed
}

// publish sends diagnostics unless they are stale, or the editor has them for this version.
func (p *publisher) publish(ctx context.Context, doc *document, diagnostics []diagnostic) (sent bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	params := publishParams{doc.uri, &doc.version, diagnostics}
	if ctx.Err() != nil || reflect.DeepEqual(p.published[doc.path], params) {
		return false
	}
	p.published[doc.path] = params
	p.notify("textDocument/publishDiagnostics", params)
	return true
}

// notify ignores a failure to send, which the reader meets too.
func (p *publisher) notify(method string, params any) {
	_ = p.conn.Notify(context.Background(), method, params)
}
