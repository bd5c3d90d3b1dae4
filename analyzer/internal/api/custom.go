package api

import "strings"

// Custom describes one of a team's own functions or types.
type Custom struct {
	// Name is "import/path.Func", "import/path.Type.Method" or, for Harmless, "import/path.Type".
	Name string
	Role Role
	// Param is the zero-based parameter of a Takes role, not counting a receiver.
	Param int
}

// Role is what a custom entry says about its function or type.
type Role string

// The roles a team can declare.
const (
	EscapesPath  Role = "escapes-path"  // the result is escaped for a path segment
	EscapesQuery Role = "escapes-query" // the result is escaped for a query value
	TakesText    Role = "takes-text"    // the parameter is plain text, which the function escapes
	TakesURL     Role = "takes-url"     // the parameter is an encoded URL or reference
	Harmless     Role = "harmless"      // the type, or the function's result, holds only harmless bytes
)

func customRows(entries []Custom) map[string]*Row {
	all := map[string]*Row{}
	for _, entry := range entries {
		row := all[entry.Name]
		if row == nil {
			row = new(Row)
		}
		switch entry.Role {
		case EscapesPath:
			row.Gives, row.Model = &pathEscaped, Escapes
			*row = row.and(Segment, 0)
		case EscapesQuery:
			row.Gives, row.Model = &queryEscaped, Escapes
			*row = row.and(Text, 0)
		case TakesText:
			*row = row.and(Text, entry.Param)
		case TakesURL:
			*row = row.and(URL, entry.Param)
		case Harmless:
			row.Gives = &harmless
		}
		all[entry.Name] = row.named("", entry.Name[strings.LastIndexByte(entry.Name, '/')+1:])
	}
	return all
}
