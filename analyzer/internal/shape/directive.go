package shape

import (
	"iter"
	"strconv"
	"strings"
)

// A Directive is one verb of a format, with its flags.
type Directive struct {
	Start, End int
	Verb       byte // 0 if the format ends first
	Arg        int  // the argument it prints, or -1 for "%%"
}

// Directives yields the directives of a format, the first of which takes argument number next.
func Directives(format string, next int) iter.Seq[Directive] {
	return func(yield func(Directive) bool) {
		for i := 0; i < len(format); i++ {
			if format[i] != '%' {
				continue
			}
			d := Directive{Start: i, Arg: -1}
			for i++; i < len(format) && strings.IndexByte("+-# 0123456789.*[", format[i]) >= 0; i++ {
				if format[i] == '*' {
					next++
				} else if index, _, ok := strings.Cut(format[i+1:], "]"); ok && format[i] == '[' {
					n, _ := strconv.Atoi(index)
					next = max(n-1, 0)
					i += len(index) + 1
				}
			}
			if d.End = min(i+1, len(format)); i < len(format) {
				d.Verb = format[i]
			}
			if d.Verb != '%' && d.Verb != 0 {
				d.Arg = next
				next++
			}
			if !yield(d) {
				return
			}
		}
	}
}
