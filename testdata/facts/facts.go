package facts // want package:"summarised"

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
)

// Each summary is asserted as it prints.

func Link(name string) string { // want Link:`^returns "/users/"\+url.PathEscape\(name\); name goes to url.PathEscape$`
	return "/users/" + url.PathEscape(name)
}

func Fetch(ref string) { // want Fetch:`^ref is in the path of http.Get$`
	http.Get("https://example.com/" + ref)
}

func Getf(format string, args ...any) string { // want Getf:`^returns fill\(format, args\); format goes to fmt.Sprintf$`
	return fmt.Sprintf(format, args...)
}

func Escape(text *string) { // want Escape:`^sets text = url.QueryEscape\(text\); text goes to url.QueryEscape$`
	*text = url.QueryEscape(*text)
}

func EscapeAll(form url.Values) { // want EscapeAll:`^sets form\[\] = \(\[url.QueryEscape\(url.Values\)\]\)\*$`
	for _, values := range form {
		for i := range values {
			values[i] = url.QueryEscape(values[i])
		}
	}
}

type Filter struct {
	Text string // want Text:`^returns \(\(text or url.QueryEscape\(text\)\) or text\)$`
}

func NewFilter(text string) *Filter { // want NewFilter:`^sets new1 = \{Text: url.QueryEscape\(text\)\}; returns &new1; text goes to url.QueryEscape$`
	return &Filter{Text: url.QueryEscape(text)}
}

func (f *Filter) Get() string { // want Get:`^returns f.Text$`
	return f.Text
}

func WithText(text string) func(*Filter) { // want WithText:`^returns func\{sets f = f\{Text: text\}\}$`
	return func(f *Filter) { f.Text = text }
}

func Apply(text string, change func(string) string) string { // want Apply:`^calls change\(text.trimPrefix\("/"\)\); returns outcome$`
	return change(strings.TrimPrefix(text, "/"))
}

func Append(b *strings.Builder, key string) { // want Append:`^sets b = b\+"&"\+key$`
	b.WriteString("&" + key)
}

var word = regexp.MustCompile(`^[a-c]+$`)

func IsWord(text string) bool { // want IsWord:`^true for text.only\("abc"\)$`
	return word.MatchString(text)
}

// These say nothing that a caller would not assume.

func IsBlank(text string) bool { return text == "" }

func Count(items []string) int { return len(items) }
