package tmpl

import (
	"go/ast"
	"go/token"
	"strings"
	"text/template/parse"
)

// An Expr is an operand or a pipeline of an action. It is an [ast.Expr], so that it can be blamed like any other.
type Expr struct {
	ast.BadExpr
	Source *Source
	// Input is what a call with one argument is given, as in "f X" and "X | f".
	Input *Expr
	// IsPipeline says that another command can be put after it.
	IsPipeline bool

	start, end int
	name       string
}

// String returns the expression as it is written.
func (e *Expr) String() string { return e.Source.Text[e.start:e.end] }

// ValueName returns the identifier that best names the value, or what it was made from.
func (e *Expr) ValueName() string { return e.name }

// IsEditable reports whether the expression stands byte for byte where its position says.
func (e *Expr) IsEditable() bool { return int(e.To-e.From) == e.end-e.start }

// Expr returns the expression of an operand or of a whole pipeline. It is the same one each time.
func (s *Source) Expr(node parse.Node) *Expr {
	if e := s.exprs[node]; e != nil {
		return e
	}
	e := &Expr{Source: s, start: int(node.Position())}
	switch n := node.(type) {
	case *parse.PipeNode:
		*e = *s.Stage(n, len(n.Cmds)-1)
		e.IsPipeline = true
		return s.keep(node, e)
	case *parse.ChainNode:
		e.start, e.end = s.span(n.Node)
		e.end += len(".") + len(strings.Join(n.Field, "."))
		e.name = n.Field[len(n.Field)-1]
		return s.keep(node, e)
	case *parse.FieldNode:
		e.name = n.Ident[len(n.Ident)-1]
		if len(n.Ident) > 1 {
			e.start -= len(".") + len(n.Ident[0]) // the parser gives the place of the second name
		}
	case *parse.VariableNode:
		e.name = strings.TrimPrefix(n.Ident[len(n.Ident)-1], "$")
		if len(n.Ident) > 1 {
			e.start -= len(n.Ident[0])
		}
	case *parse.StringNode:
		e.name = n.Text
	case *parse.IdentifierNode:
		e.name = n.Ident
	}
	e.end = e.start + len(node.String())
	return s.keep(node, e)
}

// Stage returns the expression of a pipeline as far as command i.
func (s *Source) Stage(pipe *parse.PipeNode, i int) *Expr {
	command := pipe.Cmds[i]
	if e := s.exprs[command]; e != nil {
		return e
	}
	last := command.Args[len(command.Args)-1]
	e := &Expr{Source: s, name: s.Expr(last).name}
	e.start, _ = s.span(pipe.Cmds[0].Args[0])
	_, e.end = s.span(last)
	switch {
	case i > 0:
		if e.name = s.Stage(pipe, i-1).name; len(command.Args) == 1 {
			e.Input = s.Stage(pipe, i-1)
		}
	case len(command.Args) == 2:
		start, end := s.span(last)
		e.Input = s.keep(nil, &Expr{Source: s, start: start, end: end})
	case len(command.Args) > 2:
		e.name = ""
	}
	return s.keep(command, e)
}

// span returns the extent of an operand, with the parentheses of a pipeline.
func (s *Source) span(operand parse.Node) (start, end int) {
	e := s.Expr(operand)
	if !e.IsPipeline {
		return e.start, e.end
	}
	return strings.LastIndexByte(s.Text[:e.start], '('), e.end + strings.IndexByte(s.Text[e.end:], ')') + 1
}

func (s *Source) keep(node parse.Node, e *Expr) *Expr {
	e.start = max(0, min(e.start, len(s.Text)))
	e.end = max(e.start, min(e.end, len(s.Text)))
	if e.From, e.To = s.pos(e.start), s.pos(e.end); e.To < e.From {
		e.To = e.From // it spans two constants
	}
	if node != nil {
		s.exprs[node] = e
	}
	return e
}

// ExprAt returns the expression with the given extent, a pipeline rather than its only operand, or nil.
func (s *Source) ExprAt(pos, end token.Pos) *Expr {
	var found *Expr
	for _, e := range s.exprs {
		if e.From == pos && e.To == end && (found == nil || e.IsPipeline) {
			found = e
		}
	}
	return found
}
