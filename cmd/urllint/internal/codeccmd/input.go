package codeccmd

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/urllint/urllint/codec"
)

const (
	maxLine    = 64 << 20
	bufferSize = 64 << 10
)

var errLongLine = fmt.Errorf("longer than the limit of %d MiB", maxLine>>20)

// An input is one argument, or one line of stdin without its ending.
type input struct {
	text   string
	isLine bool
	number int // from 1
}

func (in input) String() string {
	if in.isLine {
		return fmt.Sprintf("line %d", in.number)
	}
	return fmt.Sprintf("argument %d", in.number)
}

// explain places an error in the input. Lines and columns count from 1, and columns count characters.
func (in input) explain(err error) string {
	flaw, ok := errors.AsType[codec.Flaw](err)
	if !ok {
		return fmt.Sprintf("%s: %v", in, err)
	}
	place, before := in.String(), in.text[:flaw.Offset]
	if !in.isLine {
		place += fmt.Sprintf(", line %d", 1+strings.Count(before, "\n"))
	}
	column := 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	return fmt.Sprintf("%s, column %d: %s %q", place, column, flaw.Kind, flaw.Text)
}

// inputs yields the operands, or the lines of stdin if there are none. An error ends it.
func (c *command) inputs() iter.Seq2[input, error] {
	if c.flags.NArg() == 0 {
		return lines(flushingReader{c.stdin, c.stdout})
	}
	return func(yield func(input, error) bool) {
		for i, arg := range c.flags.Args() {
			if !yield(input{text: arg, number: i + 1}, nil) {
				return
			}
		}
	}
}

// A flushingReader shows the results so far before it waits for more input.
type flushingReader struct {
	in  io.Reader
	out *bufio.Writer
}

func (r flushingReader) Read(p []byte) (int, error) {
	_ = r.out.Flush() // the next write reports a failure
	return r.in.Read(p)
}

func lines(r io.Reader) iter.Seq2[input, error] {
	return func(yield func(input, error) bool) {
		text, err := withoutBOM(r)
		for number := 1; ; number++ {
			var line string
			if err == nil {
				line, err = readLine(text)
			}
			if errors.Is(err, io.EOF) {
				return
			}
			if err != nil {
				yield(input{}, fmt.Errorf("line %d: %w", number, err))
				return
			}
			if !yield(input{line, true, number}, nil) {
				return
			}
		}
	}
}

// withoutBOM drops a byte order mark, and converts the UTF-16 that one may announce.
func withoutBOM(r io.Reader) (*bufio.Reader, error) {
	text := bufio.NewReaderSize(r, bufferSize)
	// The transformer waits for three bytes, which would stall a short line typed by hand.
	if first, err := text.Peek(1); err != nil || first[0] < utf8.RuneSelf {
		return text, err
	}
	return bufio.NewReaderSize(transform.NewReader(text, unicode.BOMOverride(transform.Nop)), bufferSize), nil
}

// readLine stands in for bufio.Scanner, which searches a long line anew after every read.
func readLine(r *bufio.Reader) (string, error) {
	var pieces []string
	for size := 0; size <= maxLine+len("\r\n"); {
		piece, err := r.ReadSlice('\n')
		pieces, size = append(pieces, string(piece)), size+len(piece)
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if err != nil && (size == 0 || !errors.Is(err, io.EOF)) {
			return "", err
		}
		line := strings.TrimSuffix(strings.TrimSuffix(strings.Join(pieces, ""), "\n"), "\r")
		if len(line) > maxLine {
			break
		}
		return line, nil
	}
	return "", errLongLine
}
