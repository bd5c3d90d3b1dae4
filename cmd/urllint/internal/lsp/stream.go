package lsp

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"reflect"
	"strconv"
	"sync/atomic"

	"github.com/sourcegraph/jsonrpc2"
)

// maxMessage is far above any Go file that an editor would open.
const maxMessage = 256 << 20

// A stream answers a malformed message and reads on, where jsonrpc2's own would hang up.
type stream struct {
	jsonrpc2.ObjectStream // for writing
	in                    *textproto.Reader
	broken                atomic.Pointer[error]
}

func newStream(in io.Reader, out io.Writer) *stream {
	pipe := struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(in), out}
	return &stream{
		ObjectStream: jsonrpc2.NewBufferedStream(pipe, jsonrpc2.VSCodeObjectCodec{}),
		in:           textproto.NewReader(bufio.NewReader(in)),
	}
}

func (s *stream) ReadObject(v any) error {
	for {
		body, err := s.readBody()
		if err != nil {
			s.broken.Store(&err)
			return err
		}
		if err = json.Unmarshal(body, v); err == nil {
			return nil
		}
		reflect.ValueOf(v).Elem().SetZero()
		failure := &jsonrpc2.Error{Code: jsonrpc2.CodeParseError, Message: err.Error()}
		var request struct{ ID *jsonrpc2.ID }
		if json.Valid(body) {
			failure.Code = jsonrpc2.CodeInvalidRequest
			if json.Unmarshal(body, &request) != nil {
				request.ID = nil
			}
		}
		if err := s.WriteObject(object{"jsonrpc": "2.0", "id": request.ID, "error": failure}); err != nil {
			return err
		}
	}
}

// readBody fails for good on a bad header, after which no message can be told from the next.
func (s *stream) readBody() ([]byte, error) {
	header, err := s.in.ReadMIMEHeader()
	if err != nil {
		return nil, err
	}
	length, err := strconv.Atoi(header.Get("Content-Length"))
	if err != nil || length < 0 || length > maxMessage {
		return nil, fmt.Errorf("a message's Content-Length is %q; want 0 to %d", header.Get("Content-Length"), maxMessage)
	}
	body := make([]byte, length)
	_, err = io.ReadFull(s.in.R, body)
	return body, err
}

// failure returns what ended the input, unless it just came to its end.
func (s *stream) failure() error {
	if err := s.broken.Load(); err != nil && !errors.Is(*err, io.EOF) {
		return *err
	}
	return nil
}
