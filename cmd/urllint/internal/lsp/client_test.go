package lsp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/sourcegraph/jsonrpc2"
	"golang.org/x/tools/txtar"
)

// cacheDir is shared, so that the standard library is read once.
var cacheDir string

func TestMain(m *testing.M) {
	var err error
	if cacheDir, err = os.MkdirTemp("", "lsp-cache"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(cacheDir) }()
	m.Run()
}

type received struct {
	ID             json.RawMessage
	Method         string
	Params, Result json.RawMessage
	Error          *jsonrpc2.Error
}

// An editor drives a server over pipes, and keeps its own copy of each buffer.
type editor struct {
	*testing.T
	dir      string
	out      io.WriteCloser
	inbox    chan received
	ended    chan error
	requests int

	buffers   map[string]string
	versions  map[string]int
	published map[string]publishParams
	shown     []string
}

func connect(t *testing.T, archive string) *editor {
	t.Parallel()
	e := &editor{
		T: t, dir: filepath.Join(t.TempDir(), "a b%20#é"), inbox: make(chan received, 1000), ended: make(chan error, 1),
		buffers: map[string]string{}, versions: map[string]int{}, published: map[string]publishParams{},
	}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		e.save(file.Name, string(file.Data))
	}
	serverIn, out := io.Pipe()
	in, serverOut := io.Pipe()
	e.out = out
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		e.ended <- Serve(t.Context(), serverIn, serverOut, Options{CacheDir: cacheDir})
		_ = serverOut.Close()
	}()
	go func() {
		for messages := (&stream{in: textproto.NewReader(bufio.NewReader(in))}); ; {
			var m received
			if body, err := messages.readBody(); err != nil || json.Unmarshal(body, &m) != nil {
				return
			}
			e.inbox <- m
		}
	}()
	t.Cleanup(func() { _ = out.Close(); <-finished })
	return e
}

func newEditor(t *testing.T, archive string) *editor {
	e := connect(t, archive)
	e.call("initialize", object{"initializationOptions": object{"debounceMs": 1}}, nil)
	e.notify("initialized", object{})
	return e
}

func (e *editor) must(err error) {
	e.Helper()
	if err != nil {
		e.Fatal(err)
	}
}

func (e *editor) path(name string) string { return filepath.Join(e.dir, name) }
func (e *editor) item(name string) object { return object{"uri": uriOf(e.path(name))} }

func (e *editor) save(name, text string) {
	e.must(os.MkdirAll(filepath.Dir(e.path(name)), 0o777))
	e.must(os.WriteFile(e.path(name), []byte(text), 0o666))
}

func (e *editor) send(body string) {
	_, err := fmt.Fprintf(e.out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	e.must(err)
}

func (e *editor) sendObject(m object) {
	m["jsonrpc"] = "2.0"
	body, err := json.Marshal(m)
	e.must(err)
	e.send(string(body))
}

func (e *editor) notify(method string, params any) {
	e.sendObject(object{"method": method, "params": params})
}

func (e *editor) receive() received {
	e.Helper()
	select {
	case m := <-e.inbox:
		switch m.Method {
		case "textDocument/publishDiagnostics":
			var params publishParams
			e.must(json.Unmarshal(m.Params, &params))
			e.published[params.URI] = params
		case "window/showMessage":
			e.shown = append(e.shown, string(m.Params))
		}
		return m
	case <-time.After(time.Minute):
		e.Fatalf("the server is silent; it has published %+v and shown %q", e.published, e.shown)
		panic("unreachable")
	}
}

func (e *editor) response() received {
	e.Helper()
	for {
		if m := e.receive(); m.Method == "" {
			return m
		}
	}
}

func (e *editor) request(method string, params any) received {
	e.Helper()
	e.requests++
	e.sendObject(object{"id": e.requests, "method": method, "params": params})
	return e.response()
}

func (e *editor) call(method string, params, result any) {
	e.Helper()
	if m := e.request(method, params); m.Error != nil {
		e.Fatalf("%s: %v", method, m.Error)
	} else if result != nil {
		e.must(json.Unmarshal(m.Result, result))
	}
}

func (e *editor) open(name string) {
	text, err := os.ReadFile(e.path(name))
	e.must(err)
	e.openAs(name, string(text))
}

func (e *editor) openAs(name, text string) {
	item := e.item(name)
	e.buffers[name], item["text"], item["version"] = text, text, e.versions[name]
	e.notify("textDocument/didOpen", object{"textDocument": item})
}

// find returns the range of the first occurrence of text. It shares no code with the server.
func (e *editor) find(name, text string) span {
	e.Helper()
	before, _, ok := strings.Cut(e.buffers[name], text)
	if !ok {
		e.Fatalf("%s does not hold %q:\n%s", name, text, e.buffers[name])
	}
	end := func(prefix string) position {
		lines := strings.Split(prefix, "\n")
		return position{len(lines) - 1, len(utf16.Encode([]rune(lines[len(lines)-1])))}
	}
	return span{end(before), end(before + text)}
}

// edit applies edits to the buffer, and tells the server of each.
func (e *editor) edit(name string, edits ...textEdit) {
	var changes []object
	for _, edit := range slices.Backward(edits) {
		text := e.buffers[name]
		offset := func(p position) int {
			lines := strings.SplitAfter(text, "\n")
			return len(strings.Join(lines[:p.Line], "")) + len(string(utf16.Decode(utf16.Encode([]rune(lines[p.Line]))[:p.Character])))
		}
		e.buffers[name] = text[:offset(edit.Range.Start)] + edit.NewText + text[offset(edit.Range.End):]
		changes = append(changes, object{"range": edit.Range, "text": edit.NewText})
	}
	item := e.item(name)
	e.versions[name]++
	item["version"] = e.versions[name]
	e.notify("textDocument/didChange", object{"textDocument": item, "contentChanges": changes})
}

func (e *editor) replace(name, old, new string) {
	e.Helper()
	e.edit(name, textEdit{e.find(name, old), new})
}

// await waits until the buffer's current version has diagnostics of just these rules.
func (e *editor) await(name string, rules ...string) []diagnostic {
	e.Helper()
	for {
		p := e.published[uriOf(e.path(name))]
		if p.Version != nil && *p.Version == e.versions[name] &&
			slices.EqualFunc(p.Diagnostics, rules, func(d diagnostic, rule string) bool { return d.Code == rule }) {
			return p.Diagnostics
		}
		e.receive()
	}
}

func (e *editor) actions(name, text string, only ...string) (actions []codeAction) {
	e.Helper()
	e.call("textDocument/codeAction", object{"textDocument": e.item(name), "range": e.find(name, text), "context": object{"only": only}}, &actions)
	return actions
}

func (e *editor) apply(name string, action codeAction) {
	e.edit(name, action.Edit.Changes[uriOf(e.path(name))]...)
}
