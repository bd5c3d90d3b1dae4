package lsp

import (
	"encoding/json"
	"time"
)

// The part of the protocol's types that the server uses.

const (
	codeServerNotInitialized = -32002
	codeRequestCancelled     = -32800
	codeContentModified      = -32801

	syncIncremental = 2
	severityWarning = 2
	messageError    = 1

	kindQuickFix = "quickfix"
	kindFixAll   = "source.fixAll.urllint"
)

type object = map[string]any

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"` // in UTF-16 code units
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type location struct {
	URI   string `json:"uri"`
	Range span   `json:"range"`
}

type message struct {
	Type    int    `json:"type"`
	Message string `json:"message"`
}

type initializeParams struct {
	InitializationOptions json.RawMessage
}

// debounce passes over options of any other shape, which the protocol allows.
func (p initializeParams) debounce() time.Duration {
	options := struct{ DebounceMs float64 }{50}
	_ = json.Unmarshal(p.InitializationOptions, &options)
	const longest = 60_000
	return time.Duration(min(max(options.DebounceMs, 0), longest) * float64(time.Millisecond))
}

// notificationParams is the union of the parameters of the notifications that are read.
type notificationParams struct {
	ID           json.RawMessage
	Changes      []struct{ URI string }
	TextDocument struct {
		URI, Text string
		Version   int
	}
	ContentChanges []struct {
		Range *span // nil for the whole text
		Text  string
	}
}

type documentParams struct {
	TextDocument struct{ URI string }
}

func (p documentParams) uri() string { return p.TextDocument.URI }

type hoverParams struct {
	documentParams
	Position position
}

type codeActionParams struct {
	documentParams
	Range   span
	Context struct{ Only []string }
}

type diagnostic struct {
	Range              span      `json:"range"`
	Severity           int       `json:"severity"`
	Code               string    `json:"code"`
	Source             string    `json:"source"`
	Message            string    `json:"message"`
	RelatedInformation []related `json:"relatedInformation,omitempty"`
}

type related struct {
	Location location `json:"location"`
	Message  string   `json:"message"`
}

type publishParams struct {
	URI         string       `json:"uri"`
	Version     *int         `json:"version,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

type textEdit struct {
	Range   span   `json:"range"`
	NewText string `json:"newText"`
}

type workspaceEdit struct {
	Changes map[string][]textEdit `json:"changes"`
}

type codeAction struct {
	Title       string        `json:"title"`
	Kind        string        `json:"kind"`
	Diagnostics []diagnostic  `json:"diagnostics,omitempty"`
	IsPreferred bool          `json:"isPreferred,omitempty"`
	Edit        workspaceEdit `json:"edit"`
}
