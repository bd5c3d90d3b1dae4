package rule

import (
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/analyzer/internal/api"
)

// isProvenSafe reports whether the text at a report is made and sent in one expression,
// so that no step before the edit and no use after it can be out of sight.
func (r *report) isProvenSafe() bool {
	cursor, ok := r.pkg.Inspector.Root().FindByPos(r.Pos, r.End)
	if !ok {
		return false
	}
	if _, isVariable := cursor.Node().(*ast.Ident); isVariable {
		return false
	}
	return r.isSentAtOnce(cursor)
}

func (r *report) isSentAtOnce(cursor inspector.Cursor) bool {
	switch parent := cursor.Parent().Node().(type) {
	case *ast.BinaryExpr:
		return parent.Op == token.ADD && r.isSentAtOnce(cursor.Parent())
	case *ast.CallExpr:
		call, _ := r.pkg.Resolve(parent)
		if call.Model() == api.Sprintf {
			return r.isSentAtOnce(cursor.Parent())
		}
		if call.Row == nil || len(call.Row.Takes) == 0 {
			return false
		}
		// A request that is only made can still be read back.
		return call.Row.Takes[0] == api.Param{Index: 0, Use: api.Request}
	}
	return false
}
