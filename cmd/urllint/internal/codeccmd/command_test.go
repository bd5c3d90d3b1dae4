package codeccmd

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/rogpeppe/go-internal/testscript"
)

type entryPoint func(args []string, stdin io.Reader, stdout, stderr io.Writer) int

var commands = map[string]entryPoint{"encode": Encode, "decode": Decode, "normalize": Normalize, "equal": Equal}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"urllint": func() {
		os.Exit(commands[os.Args[1]](os.Args[2:], os.Stdin, os.Stdout, os.Stderr))
	}})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", RequireExplicitExec: true})
}

type outcome struct {
	status         int
	stdout, stderr string
}

func runWith(stdin io.Reader, name string, args ...string) outcome {
	var stdout, stderr bytes.Buffer
	status := commands[name](args, stdin, &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

func TestExitStatus(t *testing.T) {
	for line, want := range map[string]int{
		"encode a": 0, "encode %20": 0, "encode -h": 0, "encode -as nope a": 2, "encode -x": 2,
		"decode %": 0, "decode -strict %": 2, "decode a -strict": 2,
		"normalize a": 0, "normalize % a": 2, "normalize -level x a": 2,
		"equal a %61": 0, "equal a b": 1, "equal a": 2, "equal a a a": 2, "equal % %": 2,
	} {
		words := strings.Fields(line)
		if got := runWith(nil, words[0], words[1:]...); got.status != want {
			t.Errorf("%s: got %+v, want status %d", line, got, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "http://H/a b\n\nhttp://h/%e9%20\n"
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	for name := range commands {
		want := runWith(strings.NewReader(clean), name)
		if want.stdout == "" {
			t.Fatalf("%s printed nothing: %+v", name, want)
		}
		for form, text := range map[string]string{
			"CRLF":             crlf,
			"BOM":              "\uFEFF" + crlf,
			"UTF-16":           "\xFF\xFE" + strings.Join(strings.Split(crlf, ""), "\x00") + "\x00",
			"no final newline": strings.TrimSuffix(clean, "\n"),
		} {
			if got := runWith(iotest.OneByteReader(strings.NewReader(text)), name); got != want {
				t.Errorf("%s, %s: got %+v, want %+v", name, form, got, want)
			}
		}
	}
}

func TestBytesThatAreNotUTF8(t *testing.T) {
	if got := runWith(strings.NewReader("caf\xE9\x00\n"), "encode"); got != (outcome{0, "caf%E9%00\n", ""}) {
		t.Errorf("got %+v", got)
	}
}

func TestLineLimit(t *testing.T) {
	longest := strings.Repeat("a", maxLine)
	for _, ending := range []string{"", "\r\n"} {
		got := runWith(io.MultiReader(strings.NewReader(longest), strings.NewReader(ending)), "encode")
		if got.status != 0 || len(got.stdout) != maxLine+1 {
			t.Errorf("ending %q: status %d, %d bytes, stderr %q", ending, got.status, len(got.stdout), got.stderr)
		}
	}
	got := runWith(io.MultiReader(strings.NewReader("ok\na"), strings.NewReader(longest)), "encode")
	if want := (outcome{2, "ok\n", "urllint encode: line 2: longer than the limit of 64 MiB\n"}); got != want {
		t.Errorf("status %d, %d bytes, stderr %q; want %+v", got.status, len(got.stdout), got.stderr, want)
	}
}

func TestStreamErrors(t *testing.T) {
	broken := errors.New("device gone")
	got := runWith(io.MultiReader(strings.NewReader("a b\nhalf a li"), iotest.ErrReader(broken)), "encode")
	if want := (outcome{2, "a%20b\n", "urllint encode: line 2: device gone\n"}); got != want {
		t.Errorf("read: got %+v, want %+v", got, want)
	}
	reader, writer := io.Pipe()
	reader.CloseWithError(broken)
	var stderr bytes.Buffer
	if status := Encode([]string{"a"}, nil, writer, &stderr); status != 2 || !strings.Contains(stderr.String(), "device gone") {
		t.Errorf("write: status %d, stderr %q", status, &stderr)
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestAnswersBeforeWaitingForMore(t *testing.T) {
	var stdout bytes.Buffer
	shown := ""
	wait := readerFunc(func([]byte) (int, error) {
		if shown == "" {
			shown = "[" + stdout.String() + "]"
		}
		return 0, io.EOF
	})
	Encode(nil, io.MultiReader(strings.NewReader("&\n"), wait), &stdout, io.Discard)
	if shown != "[%26\n]" {
		t.Errorf("shown while waiting: %q", shown)
	}
}

func TestControlCharacters(t *testing.T) {
	const text = "%1B%5B2J%0D%C2%9B%E2%80%AE%09%C3%A9"
	if got := runWith(nil, "decode", text); got.stdout != "\x1b[2J\r\u009b\u202e\té\n" {
		t.Errorf("to a pipe: got %+v", got)
	}
	d := decoder{command: newCommand("decode", "", nil, io.Discard, io.Discard), toTerminal: true}
	if got, err := d.decode(input{text: text}); err != nil || got != "%1B[2J%0D%C2%9B%E2%80%AE\té" {
		t.Errorf("to a terminal: got %q, %v", got, err)
	}
}
