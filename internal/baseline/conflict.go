package baseline

import (
	"maps"
	"slices"
	"strings"
)

// firstMarker returns the number of the first line that is a merge conflict marker, or 0.
func firstMarker(text string) int {
	return 1 + slices.IndexFunc(strings.Split(text, "\n"), func(line string) bool { return marker(line) != 0 })
}

func marker(line string) byte {
	if len(line) >= 7 && strings.Contains("<|=>", line[:1]) && strings.Count(line[:7], line[:1]) == 7 {
		return line[0]
	}
	return 0
}

// resolveConflicts returns a baseline with the entries of both sides, which may differ in format.
// Text that is not a baseline comes back as it is.
func resolveConflicts(text string) string {
	if !strings.Contains(text, `"urllint-baseline"`) {
		return text
	}
	ours, theirs := map[string]int{}, map[string]int{}
	var section byte = '>'
	for line := range strings.Lines(text) {
		if m := marker(line); m != 0 {
			section = m
		}
		line = strings.TrimSuffix(strings.TrimSpace(line), ",")
		if !strings.Contains(line, `"file"`) {
			continue
		}
		if section == '>' || section == '<' {
			ours[line]++
		}
		if section == '>' || section == '=' {
			theirs[line]++
		}
	}
	for line, count := range theirs {
		ours[line] = max(ours[line], count)
	}
	var list strings.Builder
	for _, line := range slices.Sorted(maps.Keys(ours)) {
		list.WriteString(strings.Repeat("    "+line+",\n\n", ours[line]))
	}
	return opening + list.String() + closing
}
