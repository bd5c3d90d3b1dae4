// Urllint finds URL encoding mistakes in Go code.
// It runs by itself, or as go vet -vettool=$(which urllint). See urllint -h.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/urllint/urllint/analyzer"
	"github.com/urllint/urllint/cmd/urllint/internal/codeccmd"
	"github.com/urllint/urllint/cmd/urllint/internal/manual"
	"github.com/urllint/urllint/cmd/urllint/internal/report"
	"github.com/urllint/urllint/cmd/urllint/internal/vet"
)

const (
	exitClean    = 0
	exitFindings = 1
	exitError    = 2
)

// A command takes its arguments and the standard streams, and returns an exit status.
type command func(args []string, stdin io.Reader, stdout, stderr io.Writer) int

var commands = map[string]command{
	"encode":    codeccmd.Encode,
	"decode":    codeccmd.Decode,
	"normalize": codeccmd.Normalize,
	"equal":     codeccmd.Equal,
	"lsp":       serveEditor,
	"explain":   printing("explain RULE", 1, explain),
	"rules":     printing("rules", 0, func([]string) (string, error) { return manual.List(), nil }),
	"help":      printing("help", 0, func([]string) (string, error) { return usage, nil }),
	"version":   printing("version", 0, func([]string) (string, error) { return versionLine(), nil }),
}

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	if len(args) > 0 && commands[args[0]] != nil {
		return commands[args[0]](args[1:], os.Stdin, os.Stdout, os.Stderr)
	}
	if vet.IsCall(args) {
		return status(os.Stderr, vet.Main(args))
	}
	return lint(args)
}

// status prints err, if there is one, and returns the exit status that goes with it.
func status(stderr io.Writer, err error) int {
	if err == nil {
		return exitClean
	}
	note(stderr, err.Error())
	return exitError
}

func note(stderr io.Writer, text string) {
	_, _ = fmt.Fprintln(stderr, "urllint:", report.Printable(text))
}

// printing makes a command that takes a fixed number of operands and prints a text.
func printing(synopsis string, operands int, text func(args []string) (string, error)) command {
	return func(args []string, _ io.Reader, stdout, stderr io.Writer) int {
		out, err := "usage: urllint "+synopsis+"\n", error(nil)
		switch {
		case slices.ContainsFunc(args, func(arg string) bool { return arg == "-h" || arg == "-help" || arg == "--help" }):
		case len(args) != operands:
			err = errors.New("usage: urllint " + synopsis)
		default:
			out, err = text(args)
		}
		if err == nil {
			_, err = io.WriteString(stdout, out)
		}
		return status(stderr, err)
	}
}

func explain(args []string) (string, error) {
	rule, err := analyzer.LookupRule(args[0])
	return manual.Explain(rule), err
}

// release is set by the linker in release builds, which have no module version.
var release string

func version() string {
	var module string
	if info, ok := debug.ReadBuildInfo(); ok {
		module = info.Main.Version
	}
	return cmp.Or(release, module, "(devel)")
}

func versionLine() string {
	return fmt.Sprintf("urllint %s, built with %s for %s/%s\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
