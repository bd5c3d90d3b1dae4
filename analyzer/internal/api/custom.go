package api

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

// MakesURLs reports whether importing the package can give a dependency something to summarise.
func MakesURLs(importPath string) bool {
	return importPath == "net/url" || importPath == "net/http"
}
