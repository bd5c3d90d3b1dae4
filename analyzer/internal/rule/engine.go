package rule

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/analyzer/internal/solve"
)

// An Engine knows what the values of a package are and where they go. [solve.Package] describes the methods.
type Engine interface {
	Solve() []*ast.File
	SolveTests() []*ast.File
	Declared() []*eval.Function

	Landings() []solve.Landing
	Prepared(shape.Site) solve.Preparation
	Fates(shape.Site) api.Fate
	Expand(*shape.Shape) *shape.Shape

	Node(ast.Expr) (*flow.Node, *eval.Function)
	FunctionAt(token.Pos) *eval.Function
	Formats(*types.Func) (formats, isKnown bool)

	Lookup(types.Object) *api.Row
	Uses(setting string) bool
	Sets(setting string) bool
}

// A landing is a piece of text that reaches a sink.
type landing = solve.Landing
