package analyzer

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/urllint/urllint/analyzer/internal/api"
)

// An API describes one of a team's own functions or types.
type API struct {
	// Name is "import/path.Func", "import/path.Type.Method", "import/path.Type.Field" or,
	// for [Harmless], "import/path.Type". If the package has no such thing, analysing it fails.
	Name string
	Role Role
	// Param is the zero-based parameter that [TakesText] or [TakesURL] speaks of, not counting a receiver.
	Param int
}

// A Role is what an [API] entry says about its function or type.
type Role string

// The roles that a team can declare.
const (
	EscapesPath  = Role(api.EscapesPath)  // the result is escaped for a path segment
	EscapesQuery = Role(api.EscapesQuery) // the result is escaped for a query value
	TakesText    = Role(api.TakesText)    // the parameter is plain text, which the function escapes
	TakesURL     = Role(api.TakesURL)     // the parameter is an encoded URL or reference
	Harmless     = Role(api.Harmless)     // the type, or the function's result, holds only harmless bytes
)

func checkRole(role string) error {
	roles := []string{string(EscapesPath), string(EscapesQuery), string(Harmless), string(TakesText), string(TakesURL)}
	if !slices.Contains(roles, role) {
		return fmt.Errorf("unknown role %q; the roles are %s", role, strings.Join(roles, ", "))
	}
	return nil
}

func checkAPIName(name string) error {
	// "path.Type" is itself a well-formed import path, so this covers methods too.
	dot := strings.LastIndexByte(name, '.')
	if dot < 0 || !token.IsIdentifier(name[dot+1:]) || module.CheckImportPath(name[:dot]) != nil {
		return fmt.Errorf("malformed name %q; want import/path.Func, import/path.Type or import/path.Type.Method (or .Field)", name)
	}
	return nil
}

func (a API) check() error {
	if err := checkAPIName(a.Name); err != nil {
		return err
	}
	if err := checkRole(string(a.Role)); err != nil {
		return err
	}
	if a.Param < 0 {
		return fmt.Errorf("param of %s is %d; parameters count from 0", a.Name, a.Param)
	}
	if a.Param != 0 && a.Role != TakesText && a.Role != TakesURL {
		return fmt.Errorf("role %s has no param; only %s and %s do", a.Role, TakesText, TakesURL)
	}
	return nil
}

func (c *Config) customAPIs() []api.Custom {
	var custom []api.Custom
	for _, a := range c.APIs {
		custom = append(custom, api.Custom{Name: a.Name, Role: api.Role(a.Role), Param: a.Param})
	}
	return custom
}
