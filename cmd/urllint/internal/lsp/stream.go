package lsp

import (
	"bufio"
	"bytes"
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
		body, id := withWrappedID(body)
		if err = json.Unmarshal(body, v); err == nil {
			return nil
		}
		reflect.ValueOf(v).Elem().SetZero()
		failure := &jsonrpc2.Error{Code: jsonrpc2.CodeParseError, Message: err.Error()}
		if json.Valid(body) {
			failure.Code = jsonrpc2.CodeInvalidRequest
		}
		if err := s.ObjectStream.WriteObject(object{"jsonrpc": "2.0", "id": id, "error": failure}); err != nil {
			return err
		}
	}
}

// wrapID makes a string of an id's JSON, because jsonrpc2 holds a number only if it is unsigned.
func wrapID(id json.RawMessage) jsonrpc2.ID { return jsonrpc2.ID{Str: string(id), IsString: true} }

// withWrappedID wraps a message's id if it is a string or a number, and also returns it as it was.
func withWrappedID(body []byte) (_ []byte, id json.RawMessage) {
	var fields map[string]json.RawMessage
	if json.Unmarshal(body, &fields) != nil || bytes.IndexAny(fields["id"], `"-0123456789`) != 0 {
		return body, nil
	}
	id = fields["id"]
	// Both were JSON a moment ago.
	fields["id"], _ = json.Marshal(wrapID(id))
	body, _ = json.Marshal(fields)
	return body, id
}

// WriteObject unwraps the id of a response.
func (s *stream) WriteObject(v any) error {
	body, err := json.Marshal(v)
	var fields map[string]json.RawMessage
	if err == nil {
		err = json.Unmarshal(body, &fields)
	}
	if err != nil {
		return err
	}
	var id string
	if json.Unmarshal(fields["id"], &id) == nil && id != "" {
		fields["id"] = json.RawMessage(id)
	}
	return s.ObjectStream.WriteObject(fields)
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
