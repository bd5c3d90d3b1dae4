// Package flow finds the definitions that reach each use of a variable in one function.
//
// It reads the syntax tree once, in order, so it also knows which conditions hold at a use.
// A place is a variable, or a chain of fields that starts at one.
package flow

import (
	"go/ast"
	"go/types"
)

// Kind is how a place got its value.
type Kind uint8

// The kinds of definition.
const (
	Entry      Kind = iota // whatever Place held when the function was called
	Zero                   // var x T
	Assign                 // x = Expr, or its result number Index
	Append                 // x += Expr
	Element                // x[Key] = Expr
	RangeKey               // for x := range Expr
	RangeValue             // for _, x := range Expr
	Call                   // Expr is a call that was given x's address, or x as a buffer
	Merge                  // Prev or Other
	Loop                   // Prev before a loop, Other (if any) after a turn of it
	Equal                  // Prev, which is known to equal Expr
	Passed                 // Prev, for which the call or lookup Expr gave true or a nil error
	Failed                 // Prev, for which the call Expr gave false
)

// A Def is one value of a place.
type Def struct {
	Kind        Kind
	Place       ast.Expr
	Expr, Key   ast.Expr
	Index       int // -1 unless Expr has several results
	Prev, Other *Def

	// age orders assignments: one to x voids the older ones to x.f.
	age int
}

// A Graph holds the definitions of one declaration, with those of the function literals in it.
type Graph struct {
	uses    map[ast.Expr]*Def
	appends map[*ast.AssignStmt]*Def
	results map[*ast.ReturnStmt][]*Def
}

// At returns the definition that reaches an identifier or selector, or nil if the declaration has none.
func (g *Graph) At(use ast.Expr) *Def { return g.uses[use] }

// After returns the definition made by x += y, or nil if x is not a place.
func (g *Graph) After(stmt *ast.AssignStmt) *Def { return g.appends[stmt] }

// Results returns the definitions of the named results at a bare return.
func (g *Graph) Results(stmt *ast.ReturnStmt) []*Def { return g.results[stmt] }

// Origin returns d without the conditions that were tested on it.
func (d *Def) Origin() *Def {
	for d != nil && (d.Kind >= Equal || d.Kind == Loop && d.Other == nil) {
		d = d.Prev
	}
	return d
}

// Build returns the graph of a declaration.
// isBuffer says which types a call can write to when it is given one.
func Build(decl ast.Decl, info *types.Info, isBuffer func(types.Type) bool) *Graph {
	b := builder{
		Graph:    Graph{map[ast.Expr]*Def{}, map[*ast.AssignStmt]*Def{}, map[*ast.ReturnStmt][]*Def{}},
		info:     info,
		isBuffer: isBuffer,
		current:  map[place]*Def{},
	}
	if fn, ok := decl.(*ast.FuncDecl); ok {
		b.function(fn.Type, fn.Body)
	} else {
		b.expr(decl)
	}
	return &b.Graph
}
