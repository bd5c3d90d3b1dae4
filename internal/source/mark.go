package source

import (
	"crypto/sha256"
	"encoding/hex"
	"go/ast"
	"go/scanner"
	"go/token"
	"strings"
)

// A Mark describes an operand without line numbers. Baselines store marks and reports
// hash them, so how they are computed must never change.
type Mark struct {
	In   string // the enclosing top-level declaration
	Code string // the operand's text
	Line string // a hash of the text of the operand's line
	// Statement and Body are hashes of the outlines of the statement and the declaration.
	// An outline has no names, so renaming leaves it as it is, and no calls, so
	// escaping another operand does too.
	Statement, Body string
	// Quoted is set if the statement has a string literal, which makes its outline hard to mistake.
	Quoted bool
}

// Mark describes the text from start to end.
func (f *File) Mark(start, end int) Mark {
	end = max(start, end)
	line, _ := f.Position(start)
	decl := f.declarationAt(start)
	m := Mark{In: nameOf(decl), Code: strings.Join(strings.Fields(string(f.Text[start:end])), " "), Line: f.lineHash(line)}

	from, to := start, end
	if statement := statementAround(decl, token.Pos(start+1), token.Pos(end+1)); statement != nil {
		from, to = f.extent(statement)
	}
	parts := []string{outline(f.Text[from:start], false), outline(f.Text[start:end], true), outline(f.Text[end:to], false)}
	m.Statement, m.Quoted = Digest(parts...)[:8], strings.ContainsAny(strings.Join(parts, ""), "\"`")

	if decl != nil && f.bodies[decl] == "" {
		if f.bodies == nil {
			f.bodies = map[ast.Node]string{}
		}
		from, to := f.extent(decl)
		f.bodies[decl] = Digest(outline(f.Text[from:to], false))[:8]
	}
	m.Body = f.bodies[decl]
	return m
}

// HasLine reports whether some line of the file has the hash that a mark holds.
func (f *File) HasLine(hash string) bool {
	for i := range f.starts {
		if f.lineHash(i+1) == hash {
			return true
		}
	}
	return false
}

func (f *File) lineHash(n int) string {
	start, end := f.Line(n)
	return Digest(WithoutSpace(string(f.Text[start:end])))[:8]
}

// extent is clipped, because a node that has a syntax error can end past the text.
func (f *File) extent(n ast.Node) (start, end int) {
	return int(n.Pos()) - 1, min(int(n.End())-1, len(f.Text))
}

// statementAround returns the simple statement that holds a range, or the condition or the
// element of a composite literal that does, or nil.
func statementAround(decl ast.Node, pos, end token.Pos) (found ast.Node) {
	if decl == nil {
		return nil
	}
	ast.Inspect(decl, func(n ast.Node) bool {
		if n == nil || pos < n.Pos() || n.End() < end {
			return false
		}
		switch n.(type) {
		case *ast.CompositeLit, *ast.FuncLit:
			found = nil
		case ast.Expr, *ast.AssignStmt, *ast.ReturnStmt, *ast.ValueSpec:
			if found == nil {
				found = n
			}
		}
		return true
	})
	return found
}

// outline keeps the keywords, literals and operators of some source. That of an operand
// also keeps its calls, and a stand-in for each name.
func outline(text []byte, operand bool) string {
	var tokens scanner.Scanner
	var mode scanner.Mode
	if operand { // it may be an ignore comment
		mode = scanner.ScanComments
	}
	tokens.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, mode)
	var b strings.Builder
	for last := token.ILLEGAL; ; {
		_, kind, literal := tokens.Scan()
		if last == token.COMMA && kind != token.RPAREN && kind != token.RBRACE { // one before those is layout
			b.WriteString(", ")
		}
		switch last = kind; kind {
		case token.EOF:
			return b.String()
		case token.SEMICOLON, token.COMMA:
		case token.IDENT, token.PERIOD, token.LPAREN, token.RPAREN:
			if operand {
				b.WriteString(kind.String() + " ")
			}
		default:
			b.WriteString(kind.String() + literal + " ")
		}
	}
}

// WithoutSpace makes text indifferent to gofmt, which writes a + b or a+b by context.
func WithoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

// Digest returns a hash of the parts, in hexadecimal.
func Digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:16])
}
