package tmpl

import (
	"slices"
	"strings"
)

// A Context is a place in the output of a template.
type Context struct {
	state state
	// Attribute is the name of the last attribute, in lower case.
	Attribute string
	element   string
	quote     string // what ends the attribute's value
	inQuery   bool   // constant text has had a "?" or "#", which is all that html/template looks at
}

type state uint8

// The states, each with a ^ where the output is.
const (
	inText      state = iota // <p>^
	inTag                    // <a ^
	afterName                // <a href^
	beforeValue              // <a href=^
	inValue                  // <a href="^
	inComment                // <!-- ^
	inRawText                // <script>^
	inWord                   // anywhere in a text template, each of whose words may be a URL
)

// Start returns the context in which a template starts.
func Start(isHTML bool) Context {
	if isHTML {
		return Context{}
	}
	return Context{state: inWord}
}

const space = " \t\r\n\f"

// Next reads the first n bytes of text. They belong to a URL if c is in one, unless they end it.
func (c Context) Next(text string) (after Context, n int, ends bool) {
	switch c.state {
	case inWord:
		n, ends = until(text, space)
	case inValue:
		return c.nextInValue(text)
	case inText:
		c, n = c.nextInText(text)
	case inComment:
		c, n = c.skipTo(text, "-->")
	case inRawText:
		c, n = c.skipTo(text, "</"+c.element)
	default:
		if n = len(text) - len(strings.TrimLeft(text, space)); n == 0 {
			c, n = c.nextInTag(text)
		}
	}
	return c, n, ends
}

// until returns the length of the text before a delimiter, or of the delimiter if it comes first.
func until(text, delimiters string) (n int, isDelimiter bool) {
	switch i := strings.IndexAny(text, delimiters); i {
	case -1:
		return len(text), false
	case 0:
		return 1, true
	default:
		return i, false
	}
}

func (c Context) nextInValue(text string) (after Context, n int, ends bool) {
	delimiters := c.quote
	if c.Attribute == "srcset" {
		delimiters += space + ","
	}
	switch n, ends = until(text, delimiters); {
	case !ends:
		c.inQuery = c.inQuery || strings.ContainsAny(text[:n], "?#")
	case strings.Contains(c.quote, text[:n]):
		if c = (Context{state: inTag, element: c.element}); text[0] == '>' {
			n = 0
		}
	}
	return c, n, ends
}

func (c Context) nextInText(text string) (Context, int) {
	n, isTag := until(text, "<")
	if !isTag {
		return c, n
	}
	if strings.HasPrefix(text, "<!--") {
		return Context{state: inComment}, len("<!--")
	}
	if rest := text[n:]; rest != "" && 'a' <= rest[0]|0x20 && rest[0]|0x20 <= 'z' {
		length, _ := until(rest, space+"/>")
		return Context{state: inTag, element: strings.ToLower(rest[:length])}, n + length
	}
	return c, n
}

func (c Context) skipTo(text, end string) (Context, int) {
	for i := 0; i+len(end) <= len(text); i++ {
		if text[i] == end[0] && strings.EqualFold(text[i:i+len(end)], end) {
			return Context{}, i + len(end)
		}
	}
	return c, len(text)
}

func (c Context) nextInTag(text string) (Context, int) {
	switch first := text[:1]; {
	case c.state == beforeValue && (first == `"` || first == "'"):
		c.state, c.quote = inValue, first
	case c.state == beforeValue:
		return c.AtAction(), 0
	case first == "=" && c.state == afterName:
		c.state = beforeValue
	case first == ">" && slices.Contains([]string{"script", "style", "textarea", "title"}, c.element):
		c = Context{state: inRawText, element: c.element}
	case first == ">":
		c = Context{}
	default:
		n, _ := until(text, space+"=>")
		return Context{state: afterName, element: c.element, Attribute: strings.ToLower(text[:n])}, n
	}
	return c, 1
}

// AtAction returns the context that an action prints in: after "href=" it starts a value without quotes.
func (c Context) AtAction() Context {
	if c.state == beforeValue {
		c.state, c.quote = inValue, space+">"
	}
	return c
}

// Join returns the context after two branches. html/template refuses those that differ in a way that matters.
func (c Context) Join(other Context) Context {
	c.inQuery = c.inQuery || other.inQuery
	return c
}

// InURL reports whether the output is a URL, or in a text template, may be one.
func (c Context) InURL() bool {
	return c.state == inWord || c.state == inValue && (c.isURLAttribute() || slices.Contains(requestAttributes, c.name()))
}

// InField reports whether the output is the value of a form's field, which a browser escapes when it submits it.
func (c Context) InField() bool {
	return c.state == inValue && c.Attribute == "value" && slices.Contains([]string{"input", "button", "option"}, c.element)
}

// IsFollowed reports whether the output is or will be part of a URL or a form.
func (c Context) IsFollowed() bool { return c.InURL() || c.InField() }

// Escapes reports whether html/template escapes an action here as a query value.
// In the rest of a URL it keeps delimiters and escapes as they are.
func (c Context) Escapes() bool {
	return c.state == inValue && c.inQuery && c.isURLAttribute() && c.name() != "srcset"
}

var (
	urlAttributes = strings.Fields("action archive background cite classid codebase data formaction href icon longdesc manifest poster profile usemap")
	// requestAttributes hold URLs for htmx, which html/template takes for plain text.
	requestAttributes = strings.Fields("hx-get hx-post hx-put hx-patch hx-delete")
)

func (c Context) name() string {
	if name, ok := strings.CutPrefix(c.Attribute, "data-"); ok {
		return name
	}
	return c.Attribute[strings.IndexByte(c.Attribute, ':')+1:]
}

func (c Context) isURLAttribute() bool {
	name := c.name()
	// A binding such as :href holds a script, though html/template escapes it as a URL.
	if name == "srcdoc" || name == "srclang" || strings.HasPrefix(name, "on") || isBinding(c.Attribute) {
		return false
	}
	return slices.Contains(urlAttributes, name) || strings.Contains(name, "src") || strings.Contains(name, "uri") || strings.Contains(name, "url")
}

func isBinding(attribute string) bool {
	prefix, _, ok := strings.Cut(attribute, ":")
	return ok && (prefix == "" || strings.HasSuffix(prefix, "-bind"))
}
