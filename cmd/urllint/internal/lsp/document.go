package lsp

import (
	"net/url"
	"path/filepath"
	"runtime"
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A document is one version of a file. It is never changed.
type document struct {
	uri, path string
	version   int
	text      []byte
	lines     []int // the offset of each, by the protocol's line ends: \n, \r\n and \r
}

func newDocument(uri string, version int, text []byte) *document {
	d := &document{uri: uri, path: pathOf(uri), version: version, text: text, lines: []int{0}}
	for i, c := range text {
		if c == '\n' || c == '\r' && (i+1 == len(text) || text[i+1] != '\n') {
			d.lines = append(d.lines, i+1)
		}
	}
	return d
}

func (d *document) position(offset int) position {
	offset = min(offset, len(d.text))
	p := position{Line: sort.SearchInts(d.lines, offset+1) - 1}
	for _, r := range string(d.text[d.lines[p.Line]:offset]) {
		p.Character += utf16.RuneLen(r)
	}
	return p
}

func (d *document) span(start, end int) span { return span{d.position(start), d.position(end)} }

// offset moves a position that is past the end of its line, or of the text, back to that end.
func (d *document) offset(p position) int {
	if p.Line >= len(d.lines) {
		return len(d.text)
	}
	offset := d.lines[max(p.Line, 0)]
	for units := 0; offset < len(d.text) && d.text[offset] != '\n' && d.text[offset] != '\r'; {
		r, size := utf8.DecodeRune(d.text[offset:])
		if units += utf16.RuneLen(r); units > p.Character {
			break
		}
		offset += size
	}
	return offset
}

// pathOf returns the file that a URI names, or "" if it is not one.
func pathOf(uri string) string {
	u, err := url.Parse(uri)
	if err != nil || u.Scheme != "file" {
		return ""
	}
	path := u.Path
	if runtime.GOOS == "windows" {
		if u.Host != "" && u.Host != "localhost" {
			path = "//" + u.Host + path
		} else if len(path) > 2 && path[2] == ':' { // editors write the drive in either case
			path = strings.ToUpper(path[1:2]) + path[2:]
		}
	}
	if path = filepath.Clean(path); !filepath.IsAbs(path) {
		return ""
	}
	return path
}

func uriOf(path string) string {
	u := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	if share, ok := strings.CutPrefix(u.Path, "//"); ok {
		host, rest, _ := strings.Cut(share, "/")
		u.Host, u.Path = host, "/"+rest
	}
	return u.String()
}
