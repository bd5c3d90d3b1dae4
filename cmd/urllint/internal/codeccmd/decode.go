package codeccmd

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urllint/urllint/codec"
)

// Decode runs "urllint decode".
func Decode(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := newCommand("decode", "[-plus=false] [-repeat] [-strict] [TEXT...]\n\nDecode each argument, or each line of standard input.",
		stdin, stdout, stderr)
	d := decoder{command: c, toTerminal: isDevice(stdout)}
	c.flags.BoolFunc("plus", "read every + as a space, or with -plus=false none (default: all but those outside a URL's query)", func(value string) error {
		plus, err := strconv.ParseBool(value)
		d.plus = &plus
		return err
	})
	c.flags.BoolVar(&d.repeat, "repeat", false, "decode until no escape is left, at most six times")
	c.flags.BoolVar(&d.strict, "strict", false, "fail on a broken escape or invalid UTF-8 instead of leaving it as written")
	return c.run(args, func() int {
		status := c.convertEach(d.decode)
		if d.flaws > 0 {
			summary := plural(int(d.flaws), "sequence", "sequences") + " left as written"
			if d.flaws > maxListed {
				summary += fmt.Sprintf("; the first %d are listed", maxListed)
			}
			c.note("%s", summary)
		}
		c.summarize(d.repeated, "inputs took more than one pass")
		c.summarize(d.unfinished, "results still hold escapes")
		c.summarize(d.multiline, "results hold line breaks")
		c.summarize(d.masked, "results hold control characters")
		return status
	})
}

type decoder struct {
	*command
	plus                       *bool // nil unless the flag is given
	repeat, strict, toTerminal bool

	flaws, repeated, unfinished, multiline, masked tally
}

func (d *decoder) decode(in input) (string, error) {
	encoded, mode := in.text, codec.Percent
	if d.plus == nil && urlStart.MatchString(encoded) {
		encoded = withSpacesInQuery(encoded)
	} else if d.plus == nil || *d.plus {
		mode = codec.Form
	}
	text, err := codec.Decode(encoded, mode)
	if err != nil {
		if d.strict {
			return "", err
		}
		text = codec.DecodeLenient(encoded, mode)
		for flaw := range codec.Flaws(in.text) {
			if d.flaws.add() {
				d.note("%s", in.explain(flaw))
			}
		}
	}
	if d.repeat {
		text = d.decodeRepeatedly(in, encoded, mode)
	}
	if d.flags.NArg() != 1 && strings.Contains(text, "\n") && d.multiline.add() {
		d.note("%s: the result holds a line break, so it takes more than one line", in)
	}
	if d.toTerminal && strings.ContainsFunc(text, controlsTerminal) {
		if d.masked.add() {
			d.note("%s: control characters are shown escaped; redirect the output to get them", in)
		}
		text = escapeControls(text)
	}
	return text, nil
}

// urlStart matches a whole URL or a rooted path. A bare value such as "time:10+20" can look as if it had a scheme.
var urlStart = regexp.MustCompile(`^\s*(?i:/|[a-z][a-z0-9+.-]*://|(mailto|tel|data|urn):)`)

// withSpacesInQuery keeps the length, so that the columns of flaws still hold.
func withSpacesInQuery(url string) string {
	beforeFragment, _, _ := strings.Cut(url, "#")
	_, query, _ := strings.Cut(beforeFragment, "?")
	return beforeFragment[:len(beforeFragment)-len(query)] + strings.ReplaceAll(query, "+", " ") + url[len(beforeFragment):]
}

func (d *decoder) decodeRepeatedly(in input, encoded string, mode codec.Mode) string {
	text, passes := codec.DecodeRepeated(encoded, mode)
	if passes > 1 && d.repeated.add() {
		d.note("%s: decoded in %d passes", in, passes)
	}
	if passes > 0 && codec.HasEscapes(text) && d.unfinished.add() {
		d.note("%s: escapes remain after %s", in, plural(passes, "pass", "passes"))
	}
	return text
}

func isDevice(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// controlsTerminal reports whether printing r could move the cursor, start a command or reorder text.
func controlsTerminal(r rune) bool {
	return r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control)
}

func escapeControls(text string) string {
	var out []byte
	for {
		i := strings.IndexFunc(text, controlsTerminal)
		if i < 0 {
			return string(out) + text
		}
		_, size := utf8.DecodeRuneInString(text[i:])
		out = codec.RFC3986.Append(append(out, text[:i]...), text[i:i+size])
		text = text[i+size:]
	}
}
