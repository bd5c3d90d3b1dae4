package checks

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

const report = "https://example.com/report?q="

var word = regexp.MustCompile(`^(\w+)$`)

func ByDay(day string) string {
	if _, err := time.Parse(time.DateOnly, day); err != nil {
		return ""
	}
	return report + day
}

func ByColumn(column string) string {
	switch strings.ToLower(column) {
	case "age", "height":
		return report + column
	}
	return report + column // want `unescaped-query`
}

func ByColumns(columns []string) string {
	for _, column := range columns {
		if !word.MatchString(column) {
			return ""
		}
	}
	return report + strings.Join(columns, ",")
}

func ByDefault(column string) string {
	switch {
	case column == "":
		column = "age"
	case !word.MatchString(column):
		return ""
	}
	return report + column
}

func ByListed(column string) string {
	if slices.Index([]string{"age", "height"}, column) < 0 {
		column = "age"
	}
	return report + column
}

func isWord(text *string) bool { return text != nil && word.MatchString(*text) }

func ByPointer(column string) string {
	if !isWord(&column) {
		return ""
	}
	return report + column
}

func ByCapture(text string) string { return report + word.FindStringSubmatch(text)[1] }

// A length says nothing of the bytes.
func ByAnything(column string) string {
	if len(column) < 1 {
		return ""
	}
	return report + column // want `unescaped-query`
}
