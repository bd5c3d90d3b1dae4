package report

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/urllint/urllint/internal/source"
)

// fingerprints identifies each finding without line numbers or wording. Code hosts
// store these, so how they are computed must never change.
func (r *Report) fingerprints() []string {
	prints, seen := make([]string, len(r.Findings)), map[string]int{}
	for i, d := range r.Findings {
		mark := r.Sources.Get(d.Pos.File).Mark(r.offset(d.Pos), r.offset(d.End))
		identity := source.Digest(slashPath(r.Dir, d.Pos.File), mark.In, d.Category, source.WithoutSpace(mark.Code))
		seen[identity]++
		prints[i] = fmt.Sprintf("%s:%d", identity, seen[identity])
	}
	return prints
}

// lineHashes returns GitHub's primaryLocationLineHash for each line. It is a polynomial over the
// next hundred UTF-16 units, blanks aside. GitHub's uploader warns of any value but its own.
func lineHashes(text []byte) (hashes []string) {
	const window, base, endOfFile = 100, 37, 0xFFFF
	squeezed := strings.NewReplacer("\r\n", "\n", "\r", "\n", " ", "", "\t", "").Replace(string(text))
	units := append(utf16.Encode([]rune(squeezed)), endOfFile)
	padded, seen := append(units, make([]uint16, window)...), map[uint64]int{}
	for start := range units {
		if start > 0 && units[start-1] != '\n' {
			continue
		}
		var hash uint64
		for _, unit := range padded[start : start+window] {
			hash = hash*base + uint64(unit)
		}
		seen[hash]++
		hashes = append(hashes, fmt.Sprintf("%x:%d", hash, seen[hash]))
	}
	return hashes
}
