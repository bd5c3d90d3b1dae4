package rule

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/hint"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// surroundings are what else a declaration does, which can show that a suspect spot is meant.
type surroundings struct {
	rows      map[*api.Row]bool
	constants map[string]bool
	callees   map[string]bool
	escaped   map[string]bool // as written
}

func (c *checker) around(site shape.Site) *surroundings {
	decl, ok := c.Declaration(site.Pos())
	if !ok {
		return new(surroundings)
	}
	if s := c.surroundings[decl.Node()]; s != nil {
		return s
	}
	s := &surroundings{map[*api.Row]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}}
	c.surroundings[decl.Node()] = s
	for cursor := range decl.Preorder((*ast.SelectorExpr)(nil), (*ast.BasicLit)(nil), (*ast.CallExpr)(nil)) {
		switch n := cursor.Node().(type) {
		case *ast.SelectorExpr:
			if row := c.Row(n); row != nil {
				s.rows[row] = true
			}
		case *ast.BasicLit:
			if text, ok := c.Constant(n); ok && n.Kind != token.INT {
				s.constants[text] = true
			}
		case *ast.CallExpr:
			s.callees[hint.Name(n.Fun)] = true
			if call, _ := c.Resolve(n); call.Model() == api.Escapes || call.Model() == api.EditsValues {
				for _, arg := range n.Args[max(len(n.Args)-1, 0):] {
					s.escaped[types.ExprString(arg)] = true
				}
			}
		}
	}
	return s
}

func anyKey[K comparable](set map[K]bool, match func(K) bool) bool {
	for key := range set {
		if match(key) {
			return true
		}
	}
	return false
}

// mentions reports whether the declaration around a site uses an API that matches.
func (c *checker) mentions(site shape.Site, match func(*api.Row) bool) bool {
	return site != nil && anyKey(c.around(site).rows, match)
}

// spells reports whether the declaration around a site has one of the given string or character constants.
func (c *checker) spells(site shape.Site, texts ...string) bool {
	return site != nil && slices.ContainsFunc(texts, func(text string) bool { return c.around(site).constants[text] })
}

// callsNamed reports whether the declaration around a site calls a function whose name matches.
func (c *checker) callsNamed(site shape.Site, match func(string) bool) bool {
	return site != nil && anyKey(c.around(site).callees, match)
}

// isLikelyToken reports whether a value's name suggests that it is harmless, and nothing says otherwise.
func (c *checker) isLikelyToken(l eval.Landing, site ast.Expr) bool {
	h := l.Piece.Hole
	if h.Coding != shape.Unknown && !l.Sink.Stored && (h.Request || h.Coding != shape.Decoded) || c.around(site).escaped[types.ExprString(site)] {
		return false
	}
	// The key says as much as the name of the value, unless that name says otherwise.
	return isNamed(hint.IsToken, site, l.Passed) || l.Part() == shape.Value && hint.IsToken(l.State.Word) && !isNamed(hint.IsFreeText, site)
}

// isNamed reports whether the name of any of the sites matches.
func isNamed(match func(string) bool, sites ...shape.Site) bool {
	return slices.ContainsFunc(sites, func(site shape.Site) bool {
		n, ok := site.(ast.Node)
		return ok && match(hint.Name(n))
	})
}

func named(names ...string) func(*api.Row) bool {
	return func(row *api.Row) bool { return slices.Contains(names, row.Name) }
}

func modelled(models ...api.Model) func(*api.Row) bool {
	return func(row *api.Row) bool { return slices.Contains(models, row.Model) }
}

// A habit is how a package treats the values after one word of a route, such as the "users" of "/users/{name}".
type habit struct {
	escaped, raw int
	names        map[string]bool // of the values that are escaped
}

// expects reports whether the package shows that a value there needs escaping: it escapes one of
// the same name, or several. A stray escape among hundreds shows nothing.
func (h habit) expects(value ast.Expr) bool {
	const tolerated = 3 // raw values for each escaped one
	return h.raw <= tolerated*h.escaped && (h.escaped > 1 || h.names[hint.Name(value)])
}

func (c *checker) routeHabits() map[string]habit {
	habits := map[string]habit{}
	seen := map[shape.Site]bool{}
	for l, h := range c.holesIn(shape.Path) {
		if l.State.Word == "" || seen[l.Operand] || l.State.Prev != '/' {
			continue
		}
		seen[l.Operand] = true
		known := habits[l.State.Word]
		if c.Prepared(l.Operand) == eval.Escaped {
			known.escaped++
			if known.names == nil {
				known.names = map[string]bool{}
			}
			if call, ok := l.Operand.(*ast.CallExpr); ok && len(call.Args) == 1 {
				known.names[hint.Name(call.Args[0])] = true
			}
		} else if h.Bytes.Has('?') && !h.Doubt {
			known.raw++
		}
		habits[l.State.Word] = known
	}
	return habits
}
