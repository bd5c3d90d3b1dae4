package codeccmd

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/urllint/urllint/codec"
)

// Normalize runs "urllint normalize".
func Normalize(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := newCommand("normalize", "[-level LEVEL] [URL...]\n\nPrint the normal form of each argument, or of each line of standard input.",
		stdin, stdout, stderr)
	level := c.levelFlag()
	return c.run(args, func() int {
		return c.convertEach(func(in input) (string, error) { return normalize(in, *level) })
	})
}

// Equal runs "urllint equal". Its status is 0 if the URLs are equivalent and 1 if they are not.
func Equal(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := newCommand("equal", "[-level LEVEL] [A B]\n\nCompare two URLs, given as arguments or as two lines of standard input.\n"+
		"Exit with 0 if they are equivalent, 1 if they are not, and 2 on an error.", stdin, stdout, stderr)
	level := c.levelFlag()
	return c.run(args, func() int {
		urls, err := c.twoURLs(*level)
		if err != nil {
			return c.fail("%v", err)
		}
		differences, err := codec.Compare(urls[0], urls[1], *level)
		if err != nil {
			return c.fail("%v", err)
		}
		if len(differences) == 0 {
			c.println("equivalent")
			return exitOK
		}
		for _, d := range differences {
			c.println(fmt.Sprintf("%s differs: %s and %s", d.Part, quotePart(d.A), quotePart(d.B)))
		}
		return exitDifferent
	})
}

func (c *command) levelFlag() *codec.Level {
	level := codec.Scheme
	c.flags.Func("level", "the `level` of normalisation: escapes, syntax or scheme (default scheme)", func(name string) error {
		named, ok := map[string]codec.Level{"escapes": codec.Escapes, "syntax": codec.Syntax, "scheme": codec.Scheme}[name]
		if !ok {
			return errors.New("want escapes, syntax or scheme")
		}
		level = named
		return nil
	})
	return &level
}

// normalize ignores the blanks that surround a pasted URL, as RFC 3986 appendix C advises.
func normalize(in input, level codec.Level) (string, error) {
	url := strings.TrimLeft(in.text, blanks)
	normal, err := codec.Normalize(strings.TrimRight(url, blanks), level)
	if flaw, ok := errors.AsType[codec.Flaw](err); ok {
		flaw.Offset += len(in.text) - len(url)
		return "", flaw
	}
	return normal, err
}

const blanks = " \t\r\n"

// twoURLs returns the inputs in normal form, without the blank lines of stdin.
func (c *command) twoURLs(level codec.Level) ([]string, error) {
	var urls []string
	for in, err := range c.inputs() {
		if err != nil {
			return nil, err
		}
		url, err := normalize(in, level)
		if err != nil {
			return nil, errors.New(in.explain(err))
		}
		if in.isLine && strings.Trim(in.text, blanks) == "" {
			continue
		}
		if urls = append(urls, url); len(urls) > 2 {
			return nil, errors.New("need two URLs, got more")
		}
	}
	if len(urls) < 2 {
		return nil, fmt.Errorf("need two URLs, got %d", len(urls))
	}
	return urls, nil
}

func quotePart(part string) string {
	if part == "" {
		return "none"
	}
	return fmt.Sprintf("%q", part)
}
