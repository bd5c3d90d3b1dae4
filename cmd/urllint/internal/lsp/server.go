// Package lsp is a language server that gives an editor urllint's findings, fixes and hovers.
//
// Everything about a file follows from its path, as for the command: its module, its
// configuration and its baseline. So the server keeps no record of workspace folders.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"sync"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/urllint/urllint/cmd/urllint/internal/project"
)

// Options holds what the command line says.
type Options struct {
	Version   string
	Overrides project.Overrides
	CacheDir  string
}

type phase int

const (
	starting phase = iota
	serving
	shuttingDown
)

type server struct {
	options Options
	phase   phase // touched only by the goroutine that reads messages
	exit    func()
	work    sync.WaitGroup

	workspace *workspace
	publisher *publisher

	mu       sync.Mutex
	requests map[jsonrpc2.ID]context.CancelFunc
}

// Serve speaks the Language Server Protocol until the client says exit or hangs up.
// It returns an error unless shutdown came first.
func Serve(ctx context.Context, in io.Reader, out io.Writer, opts Options) error {
	opts.Overrides.Set("unsafe-fixes", "true") // they are labelled, and applied only when chosen
	ctx, exit := context.WithCancel(ctx)
	defer exit()
	s := &server{options: opts, exit: exit, workspace: newWorkspace(opts), requests: map[jsonrpc2.ID]context.CancelFunc{}}
	stream := newStream(in, out)
	handler := &gate{handler: s}
	conn := jsonrpc2.NewConn(ctx, stream, handler, jsonrpc2.SetLogger(log.New(io.Discard, "", 0)))
	<-conn.DisconnectNotify()
	exit()
	handler.shut()
	s.work.Wait()
	if s.phase != shuttingDown {
		return errors.Join(errors.New("the editor left without asking for shutdown"), stream.failure())
	}
	return nil
}

// A gate lets Serve wait for the message in hand, and drop any that follow.
type gate struct {
	mu      sync.Mutex
	handler jsonrpc2.Handler
}

func (g *gate) Handle(ctx context.Context, conn *jsonrpc2.Conn, req *jsonrpc2.Request) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.handler != nil {
		g.handler.Handle(ctx, conn, req)
	}
}

func (g *gate) shut() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.handler = nil
}

// Handle sees messages in order. Whatever takes time is started here and finished elsewhere.
func (s *server) Handle(ctx context.Context, conn *jsonrpc2.Conn, req *jsonrpc2.Request) {
	if req.Notif {
		if req.Method == "exit" {
			s.exit()
		} else if s.phase == serving {
			if err := s.notification(req); err != nil {
				_ = conn.Notify(ctx, "window/logMessage", message{messageError, req.Method + ": " + err.Error()})
			}
		}
		return
	}
	answer := func(result any, err error) { reply(ctx, conn, req.ID, result, err) }
	switch {
	case req.Method == "initialize" && s.phase == starting:
		answer(s.initialize(ctx, conn, req))
	case s.phase == starting:
		answer(nil, &jsonrpc2.Error{Code: codeServerNotInitialized, Message: "initialize must come first"})
	case req.Method == "initialize" || s.phase == shuttingDown:
		answer(nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: req.Method + " is out of order"})
	case req.Method == "shutdown":
		s.phase = shuttingDown
		s.publisher.stop()
		answer(nil, nil)
	case req.Method == "textDocument/codeAction":
		start(ctx, s, req, answer, codeActions)
	case req.Method == "textDocument/hover":
		start(ctx, s, req, answer, hover)
	default:
		answer(nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: req.Method + " is not supported"})
	}
}

func (s *server) initialize(ctx context.Context, conn *jsonrpc2.Conn, req *jsonrpc2.Request) (any, error) {
	var params initializeParams
	if err := decode(req, &params); err != nil {
		return nil, err
	}
	s.phase = serving
	ctx, stop := context.WithCancel(ctx)
	s.publisher = newPublisher(conn, s.workspace, params.debounce(), stop)
	s.work.Go(func() { s.publisher.run(ctx) })
	return object{
		"serverInfo": object{"name": "urllint", "version": s.options.Version},
		"capabilities": object{
			"positionEncoding":   "utf-16",
			"textDocumentSync":   object{"openClose": true, "change": syncIncremental, "save": true},
			"hoverProvider":      true,
			"codeActionProvider": object{"codeActionKinds": []string{kindQuickFix, kindFixAll}},
			"workspace":          object{"workspaceFolders": object{"supported": true, "changeNotifications": true}},
		},
	}, nil
}

func (s *server) notification(req *jsonrpc2.Request) error {
	var params notificationParams
	switch req.Method {
	case "$/cancelRequest":
		err := decode(req, &params)
		s.forget(wrapID(params.ID))
		return err
	case "textDocument/didOpen", "textDocument/didChange", "textDocument/didClose":
		if err := decode(req, &params); err != nil {
			return err
		}
		return s.publisher.update(func() error { return s.workspace.apply(req.Method, params) })
	case "textDocument/didSave", "workspace/didChangeWatchedFiles":
		err := decode(req, &params) // even without them, something has changed
		paths := []string{pathOf(params.TextDocument.URI)}
		for _, change := range params.Changes {
			paths = append(paths, pathOf(change.URI))
		}
		return errors.Join(err, s.publisher.update(func() error { s.workspace.touch(paths...); return nil }))
	case "workspace/didChangeConfiguration", "workspace/didChangeWorkspaceFolders":
		return s.publisher.update(func() error { s.workspace.touch(); return nil })
	}
	return nil
}

// start answers a request about an open document, as that document is now.
func start[P interface{ uri() string }](ctx context.Context, s *server, req *jsonrpc2.Request, answer func(any, error),
	serve func(context.Context, *snapshot, *document, P) (any, error)) {
	var params P
	if err := decode(req, &params); err != nil {
		answer(nil, err)
		return
	}
	snap := s.workspace.current()
	doc := snap.documents[pathOf(params.uri())]
	if doc == nil {
		answer(nil, nil)
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests[req.ID] = cancel
	s.work.Go(func() {
		result, err := serve(ctx, snap, doc, params)
		cancelled := ctx.Err() != nil
		s.forget(req.ID) // before the answer, after which the client may use the id again
		switch {
		case cancelled:
			answer(nil, &jsonrpc2.Error{Code: codeRequestCancelled, Message: "cancelled"})
		case s.workspace.current().documents[doc.path] != doc: // an edit would land in the wrong place
			answer(nil, &jsonrpc2.Error{Code: codeContentModified, Message: "the document has changed"})
		default:
			answer(result, err)
		}
	})
}

// forget cancels a request, if it is still being served.
func (s *server) forget(id jsonrpc2.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel := s.requests[id]; cancel != nil {
		cancel()
		delete(s.requests, id)
	}
}

func decode(req *jsonrpc2.Request, params any) error {
	err := errors.New("there are none")
	if req.Params != nil {
		err = json.Unmarshal(*req.Params, params)
	}
	if err != nil {
		return &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: fmt.Sprint("bad parameters: ", err)}
	}
	return nil
}

// reply ignores a failure to send, which the reader meets too.
func reply(ctx context.Context, conn *jsonrpc2.Conn, id jsonrpc2.ID, result any, err error) {
	if err == nil {
		_ = conn.Reply(ctx, id, result)
		return
	}
	failure, ok := errors.AsType[*jsonrpc2.Error](err)
	if !ok {
		failure = &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: err.Error()}
	}
	_ = conn.ReplyWithError(ctx, id, failure)
}
