package lsp

import (
	"encoding/json"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"
)

func (e *editor) expectError(m received, code int64, id string) {
	e.Helper()
	if m.Error == nil || m.Error.Code != code || id != "" && string(m.ID) != id {
		e.Errorf("got error %v for id %s, want code %d for %q", m.Error, m.ID, code, id)
	}
}

func TestLifecycle(t *testing.T) {
	e := connect(t, "")
	e.expectError(e.request("textDocument/hover", object{}), codeServerNotInitialized, "")
	e.openAs("early.go", "package p") // dropped
	e.call("initialize", object{}, nil)
	e.expectError(e.request("initialize", object{}), jsonrpc2.CodeInvalidRequest, "")
	e.expectError(e.request("textDocument/rename", object{}), jsonrpc2.CodeMethodNotFound, "")
	e.notify("$/unknown", nil)
	e.notify("$/cancelRequest", object{"id": "never asked"})
	for _, uri := range []any{e.item("early.go")["uri"], "untitled:1", "%"} {
		if m := e.request("textDocument/hover", object{"textDocument": object{"uri": uri}}); m.Error != nil || string(m.Result) != "null" {
			t.Errorf("hover in %s: got %+v", uri, m)
		}
	}
	e.call("shutdown", nil, nil)
	e.expectError(e.request("textDocument/hover", object{}), jsonrpc2.CodeInvalidRequest, "")
	e.notify("exit", nil)
	if err := <-e.ended; err != nil {
		t.Error(err)
	}
}

func TestEndingWithoutShutdownIsAnError(t *testing.T) {
	for want, end := range map[string]func(*editor){
		"without asking": func(e *editor) { e.notify("exit", nil) },
		"editor left":    func(e *editor) { e.must(e.out.Close()) },
		"Content-Length": func(e *editor) { _, _ = io.WriteString(e.out, "Content-Length: 99999999999\r\n\r\n") },
	} {
		t.Run(want, func(t *testing.T) {
			e := newEditor(t, "")
			end(e)
			if err := <-e.ended; err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestMalformedMessagesAreAnswered(t *testing.T) {
	e := newEditor(t, "")
	for _, c := range []struct {
		body string
		code int64
		id   string
	}{
		{`{"jsonrpc": ` + strings.Repeat("?", 10000), jsonrpc2.CodeParseError, "null"},
		{``, jsonrpc2.CodeParseError, "null"},
		{`[]`, jsonrpc2.CodeInvalidRequest, "null"},
		{`null`, jsonrpc2.CodeInvalidRequest, "null"},
		{`{"jsonrpc":"2.0","id":{},"method":"shutdown"}`, jsonrpc2.CodeInvalidRequest, "null"},
		{`{"jsonrpc":"2.0","id":"a","method":7}`, jsonrpc2.CodeInvalidRequest, `"a"`},
		{`{"jsonrpc":"2.0","id":8,"method":"textDocument/hover"}`, jsonrpc2.CodeInvalidParams, "8"},
		{`{"jsonrpc":"2.0","id":9,"method":"textDocument/hover","params":{"position":"here"}}`, jsonrpc2.CodeInvalidParams, "9"},
	} {
		e.send(c.body)
		e.expectError(e.response(), c.code, c.id)
	}
	e.notify("textDocument/didOpen", 7)
	e.notify("textDocument/didChange", object{"textDocument": e.item("closed.go")})
	e.call("shutdown", nil, nil)
}

func TestPositions(t *testing.T) {
	doc := newDocument("", 0, []byte("a😀é\r\nb\rc\n"))
	for p, want := range map[position]int{
		{0, 1}: 1, {0, 2}: 1, {0, 3}: 5, {0, 4}: 7, {0, 99}: 7, {1, 0}: 9, {2, 1}: 12, {3, 0}: 13, {9, 9}: 13, {-1, -1}: 0,
	} {
		if got := doc.offset(p); got != want {
			t.Errorf("offset(%v) = %d, want %d", p, got, want)
		}
	}
	pieces := []string{"a", "é", "😀", "\n", "\r\n", "\t", "\xff"}
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		var halves [2]string
		for range 10 {
			halves[random.IntN(2)] += pieces[random.IntN(len(pieces))]
		}
		doc := newDocument("", 0, []byte(halves[0]+halves[1]))
		if got := doc.offset(doc.position(len(halves[0]))); got != len(halves[0]) {
			t.Fatalf("%q: offset %d came back as %d", doc.text, len(halves[0]), got)
		}
	}
}

func TestAnyInitializationOptionsAreTaken(t *testing.T) {
	for options, milliseconds := range map[string]int64{
		`null`: 50, `[]`: 50, `"text"`: 50, `7`: 50, `true`: 50, `{"debounceMs": "soon"}`: 50,
		`{"debounceMs": 3.0, "other": []}`: 3, `{"debounceMs": -1}`: 0, `{"debounceMs": 1e99}`: 60_000,
	} {
		t.Run(options, func(t *testing.T) {
			connect(t, "").call("initialize", object{"initializationOptions": json.RawMessage(options)}, nil)
			if got := (initializeParams{json.RawMessage(options)}).debounce(); got.Milliseconds() != milliseconds {
				t.Errorf("got %v", got)
			}
		})
	}
}

func TestIDsComeBackAsSentAndCanBeReused(t *testing.T) {
	e := newEditor(t, module)
	e.openAs("app.go", wrong)
	e.await("app.go", inPath)
	ids := append([]string{`-1`, `0`, `-2147483648`, `9007199254740993`, `"7"`, `""`, `"a\"é"`}, slices.Repeat([]string{`7`}, 300)...)
	for _, id := range ids {
		e.sendObject(object{"id": json.RawMessage(id), "method": "textDocument/codeAction", "params": object{"textDocument": e.item("app.go")}})
		if m := e.response(); string(m.ID) != id || m.Error != nil {
			t.Fatalf("sent %s, got %s with error %v", id, m.ID, m.Error)
		}
	}
}

func TestAWatchedFileEventIsBelieved(t *testing.T) {
	const helper = "package app\nconst base = \"https://example.com/?x=\"\n"
	e := newEditor(t, module)
	past := time.Now().Add(-time.Hour)
	save := func(text string) {
		e.save("helper.go", text)
		e.must(os.Chtimes(e.path("helper.go"), past, past))
	}
	save(helper)
	e.openAs("app.go", "package app\nimport \"net/url\"\nfunc F(s string) { url.Parse(base + url.QueryEscape(s)) }\n")
	e.await("app.go")
	save(strings.Replace(helper, "?x=", "xx/", 1))
	e.notify("workspace/didChangeWatchedFiles", object{"changes": []object{e.item("helper.go")}})
	e.await("app.go", inPath)
}

func TestAFileForAnotherSystemGetsDiagnostics(t *testing.T) {
	e := newEditor(t, module)
	e.openAs("app_plan9.go", wrong)
	e.await("app_plan9.go", inPath)
}
