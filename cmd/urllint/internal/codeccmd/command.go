// Package codeccmd holds the encode, decode, normalize and equal commands.
// Each takes its arguments and standard streams, and returns an exit status.
package codeccmd

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	exitOK        = 0
	exitDifferent = 1
	exitError     = 2
)

// maxListed is how many places a command names before it only counts them.
const maxListed = 10

// A command is one run: its flags and streams.
type command struct {
	flags  *flag.FlagSet
	usage  string
	stdin  io.Reader
	stdout *bufio.Writer
	stderr io.Writer
}

func newCommand(name, usage string, stdin io.Reader, stdout, stderr io.Writer) *command {
	flags := flag.NewFlagSet(name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return &command{flags, usage, stdin, bufio.NewWriterSize(stdout, bufferSize), stderr}
}

// run parses args, calls body, and flushes what it printed.
func (c *command) run(args []string, body func() int) int {
	status := exitOK
	switch err := c.parse(args); {
	case errors.Is(err, flag.ErrHelp):
		c.println("usage: urllint " + c.flags.Name() + " " + c.usage + "\n")
		c.flags.SetOutput(c.stdout)
		c.flags.PrintDefaults()
	case err != nil:
		status = c.fail("%v\nRun 'urllint %s -h' for usage. Put -- before text that starts with a dash.", err, c.flags.Name())
	default:
		status = body()
	}
	if err := c.stdout.Flush(); err != nil {
		return c.fail("cannot write the result: %v", err)
	}
	return status
}

func (c *command) parse(args []string) error {
	if err := c.flags.Parse(args); err != nil {
		return err
	}
	if slices.Contains(args[:len(args)-c.flags.NArg()], "--") {
		return nil
	}
	// Package flag stops at the first operand, so a late flag would be converted as text.
	for _, arg := range c.flags.Args() {
		name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		if strings.HasPrefix(arg, "-") && c.flags.Lookup(name) != nil {
			return fmt.Errorf("flag -%s must come before the text", name)
		}
	}
	return nil
}

// convertEach prints one result for each input. An input that fails is reported, and
// leaves an empty line so that the results after it stay beside their inputs.
func (c *command) convertEach(convert func(input) (string, error)) int {
	status := exitOK
	for in, err := range c.inputs() {
		if err != nil {
			return c.fail("%v", err)
		}
		result, err := convert(in)
		if err != nil {
			status = c.fail("%s", in.explain(err))
			if c.flags.NArg() == 1 {
				break
			}
		}
		if !c.println(result) {
			break
		}
	}
	return status
}

// println reports whether stdout still works. The writer keeps its error for run to report.
func (c *command) println(s string) bool {
	_, _ = c.stdout.WriteString(s)
	return c.stdout.WriteByte('\n') == nil
}

func (c *command) note(format string, args ...any) {
	_ = c.stdout.Flush() // keeps the two streams in order; run reports a failure
	_, _ = fmt.Fprintf(c.stderr, "urllint %s: %s\n", c.flags.Name(), fmt.Sprintf(format, args...))
}

func (c *command) fail(format string, args ...any) int {
	c.note(format, args...)
	return exitError
}

// A tally counts remarks of one kind, so that a large input does not flood stderr.
type tally int

// add counts a remark and reports whether it is among those to print.
func (t *tally) add() bool {
	*t++
	return *t <= maxListed
}

// summarize gives the total if some remarks went unprinted.
func (c *command) summarize(t tally, what string) {
	if t > maxListed {
		c.note("%d %s; the first %d are listed", t, what, maxListed)
	}
}

func plural(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
