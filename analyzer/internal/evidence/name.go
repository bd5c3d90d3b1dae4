package evidence

import (
	"go/ast"
	"strings"
	"unicode"
)

// Name returns the identifier that best names the value of e, or "".
func Name(e ast.Node) string {
	switch e := e.(type) {
	case interface{ ValueName() string }: // an action of a template
		return e.ValueName()
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.ParenExpr:
		return Name(e.X)
	case *ast.StarExpr:
		return Name(e.X)
	case *ast.SliceExpr:
		return Name(e.X)
	case *ast.TypeAssertExpr:
		return Name(e.X)
	case *ast.IndexExpr:
		if key, ok := e.Index.(*ast.BasicLit); ok && len(key.Value) > 2 {
			return key.Value
		}
		return Name(e.X)
	case *ast.CallExpr:
		return callName(e)
	}
	return ""
}

// callName looks through id.String(), strings.TrimSpace(id), string(id) and Get("id").
func callName(call *ast.CallExpr) string {
	name := Name(call.Fun)
	if method, ok := call.Fun.(*ast.SelectorExpr); ok && len(call.Args) == 0 && Suggests(name, Accessor) {
		return Name(method.X)
	}
	if len(call.Args) == 0 {
		return name
	}
	if key, ok := call.Args[0].(*ast.BasicLit); ok && len(call.Args) == 1 {
		return key.Value
	}
	if Suggests(name, Conversion) {
		return Name(call.Args[0])
	}
	return name
}

// words splits camelCase, ACRONYMCase and snake_case into lower-case words.
func words(name string) []string {
	var all []string
	runes := []rune(name)
	start := 0
	for i := 0; i <= len(runes); i++ {
		letter := i < len(runes) && unicode.IsLetter(runes[i])
		if letter && (i == start || !startsWord(runes, i)) {
			continue
		}
		if i > start {
			all = append(all, strings.ToLower(string(runes[start:i])))
		}
		if start = i; !letter {
			start++
		}
	}
	return all
}

func startsWord(runes []rune, i int) bool {
	if !unicode.IsUpper(runes[i]) {
		return false
	}
	rest := runes[i+1:]
	isPlural := len(rest) > 0 && rest[0] == 's' && (len(rest) == 1 || !unicode.IsLower(rest[1]))
	return unicode.IsLower(runes[i-1]) || len(rest) > 0 && unicode.IsLower(rest[0]) && !isPlural
}
