package eval

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/analyzer/internal/api"
)

// index is what one pass over the syntax finds.
type index struct {
	// Calls are the calls of APIs in the table, and Writes the assignments to its fields.
	Calls  []Call
	Writes []Write

	decls     []inspector.Cursor
	functions []*function
	byObject  map[types.Object]*function
	byLiteral map[*ast.FuncLit]*function
	writes    map[*types.Var][]Write
	writesIn  map[ast.Node][]Write // Writes, by declaration
	calls     map[types.Object][]Call

	// abstract holds the interface methods that are declared or called here, by name.
	abstract map[string][]*types.Func
	// private fields can only be set by this package; addressed variables can be set by anyone.
	private, addressed map[*types.Var]bool
	fields             []*types.Var
	enums              map[*types.TypeName]bool
	marks              map[string]bool
	mentions           map[types.Object]int
}

// A Write is an assignment to a field, a package variable or a variable that holds a function.
type Write struct {
	Cursor inspector.Cursor // of the statement, declaration or composite literal
	Var    *types.Var
	Row    *api.Row
	Place  ast.Expr // x.f, or the key in a composite literal
	Value  ast.Expr
	Result int  // which result of Value
	IsItem bool // x.f[k] = Value
}

// found is what indexFiles leaves for seed to look at.
type found struct {
	decl      ast.Node // the declaration being indexed
	calls     []Call
	writes    []Write
	texts     []inspector.Cursor // concatenations
	formMaps  []ast.Expr         // values stored in a url.Values
	hasSigner bool
}

func (p *Package) initIndex() {
	p.index = index{
		byObject:  map[types.Object]*function{},
		byLiteral: map[*ast.FuncLit]*function{},
		writes:    map[*types.Var][]Write{},
		writesIn:  map[ast.Node][]Write{},
		calls:     map[types.Object][]Call{},
		abstract:  map[string][]*types.Func{},
		private:   map[*types.Var]bool{},
		addressed: map[*types.Var]bool{},
		marks:     map[string]bool{},
		enums:     map[*types.TypeName]bool{},
	}
}

var indexedNodes = []ast.Node{
	(*ast.FuncDecl)(nil), (*ast.FuncLit)(nil), (*ast.TypeSpec)(nil), (*ast.ValueSpec)(nil), (*ast.AssignStmt)(nil),
	(*ast.CompositeLit)(nil), (*ast.UnaryExpr)(nil), (*ast.BinaryExpr)(nil), (*ast.CallExpr)(nil),
}

func (p *Package) indexFiles(files []inspector.Cursor) *found {
	f := new(found)
	var calls []inspector.Cursor
	for _, file := range files {
		for decl := range file.Children() {
			if _, ok := decl.Node().(ast.Decl); !ok {
				continue
			}
			p.decls, f.decl = append(p.decls, decl), decl.Node()
			for cursor := range decl.Preorder(indexedNodes...) {
				if _, ok := cursor.Node().(*ast.CallExpr); ok {
					calls = append(calls, cursor)
				} else {
					p.indexNode(cursor, f)
				}
			}
		}
	}
	slices.SortFunc(p.decls, func(a, b inspector.Cursor) int { return cmp.Compare(a.Node().Pos(), b.Node().Pos()) })
	p.mentions = nil
	p.bindLiterals(f.writes)
	// A callee may be a variable, so calls wait until every write is known.
	for _, cursor := range calls {
		p.indexCall(cursor, f)
	}
	return f
}

func (p *Package) indexNode(cursor inspector.Cursor, f *found) {
	switch n := cursor.Node().(type) {
	case *ast.FuncDecl:
		if obj, ok := p.Info.Defs[n.Name].(*types.Func); ok && n.Body != nil {
			p.byObject[obj] = p.declare(obj, obj.Signature(), cursor)
		}
	case *ast.FuncLit:
		if sig, ok := p.Info.TypeOf(n).(*types.Signature); ok {
			p.byLiteral[n] = p.declare(nil, sig, cursor)
		}
	case *ast.TypeSpec:
		p.indexType(n)
	case *ast.ValueSpec:
		for i, name := range n.Names {
			if c, ok := p.Info.Defs[name].(*types.Const); !ok {
				p.indexWrite(cursor, name, i, len(n.Names), n.Values, f)
			} else if named := api.Named(c.Type()); named != nil {
				p.enums[named.Obj()] = true
			}
		}
	case *ast.AssignStmt:
		for i, place := range n.Lhs {
			p.indexWrite(cursor, place, i, len(n.Lhs), n.Rhs, f)
		}
		if n.Tok == token.ADD_ASSIGN && IsString(p.Info.TypeOf(n.Lhs[0])) {
			f.texts = append(f.texts, cursor)
		}
	case *ast.CompositeLit:
		p.indexLiteral(cursor, n, f)
	case *ast.UnaryExpr:
		if v, ok := p.objectOf(n.X).(*types.Var); ok && n.Op == token.AND && isShared(v) {
			p.addressed[v] = true
		}
	case *ast.BinaryExpr:
		outer, _ := cursor.Parent().Node().(*ast.BinaryExpr)
		if n.Op == token.ADD && (outer == nil || outer.Op != token.ADD) {
			if tv := p.Info.Types[n]; tv.Value == nil && IsString(tv.Type) {
				f.texts = append(f.texts, cursor)
			}
		}
	}
}

// isShared reports whether v outlives a call: it is a field or a package variable.
func isShared(v *types.Var) bool { return v.IsField() || v.Kind() == types.PackageVar }

func (p *Package) indexType(spec *ast.TypeSpec) {
	obj := p.Info.Defs[spec.Name]
	if obj == nil {
		return
	}
	switch t := obj.Type().Underlying().(type) {
	case *types.Struct:
		for i := range t.NumFields() {
			if field := t.Field(i); field.Pkg() == p.Types && carriesText(field.Type()) {
				p.fields = append(p.fields, field)
				p.private[field] = t.Tag(i) == "" && (!obj.Exported() || !p.isPublic(field))
			}
		}
	case *types.Interface:
		for method := range t.ExplicitMethods() {
			p.noteAbstract(method.Origin())
		}
	}
}

// isPublic reports whether another package could name obj.
func (p *Package) isPublic(obj types.Object) bool { return obj.Exported() && p.Types.Name() != "main" }

func (p *Package) noteAbstract(method *types.Func) {
	if !slices.Contains(p.abstract[method.Name()], method) {
		p.abstract[method.Name()] = append(p.abstract[method.Name()], method)
	}
}

func (p *Package) indexWrite(cursor inspector.Cursor, place ast.Expr, i, places int, values []ast.Expr, f *found) {
	w := Write{Cursor: cursor, Place: place}
	switch len(values) {
	case places:
		w.Value = values[i]
	case 1:
		w.Value, w.Result = values[0], i
	default:
		return
	}
	if index, ok := place.(*ast.IndexExpr); ok {
		if t := p.Info.TypeOf(index.X); t != nil && api.IsType(t, "net/url", "Values") {
			f.formMaps = append(f.formMaps, w.Value)
			return
		}
		w.Place, w.IsItem = index.X, true
	}
	w.Var, _ = p.objectOf(w.Place).(*types.Var)
	p.addWrite(w, f)
}

func (p *Package) indexLiteral(cursor inspector.Cursor, literal *ast.CompositeLit, f *found) {
	t := p.Info.TypeOf(literal)
	if t == nil {
		return
	}
	if api.IsType(t, "net/url", "Values") {
		for _, element := range literal.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				f.formMaps = append(f.formMaps, pair.Value)
			}
		}
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	fields, ok := t.Underlying().(*types.Struct)
	if !ok {
		return
	}
	for i, element := range literal.Elts {
		w := Write{Cursor: cursor, Place: element, Value: element}
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			w.Place, w.Value = pair.Key, pair.Value
			w.Var, _ = p.objectOf(pair.Key).(*types.Var)
		} else if i < fields.NumFields() {
			w.Var = fields.Field(i).Origin()
		}
		p.addWrite(w, f)
	}
}

func (p *Package) addWrite(w Write, f *found) {
	if w.Var == nil {
		return
	}
	_, isFunc := w.Var.Type().Underlying().(*types.Signature)
	if !isFunc && !isShared(w.Var) {
		return
	}
	if w.Row = p.table.Lookup(w.Var); w.Row != nil {
		p.mark(w.Row)
		p.Writes = append(p.Writes, w)
		p.writesIn[f.decl] = append(p.writesIn[f.decl], w)
	}
	if isFunc || !w.Var.IsField() || carriesText(w.Var.Type()) || api.IsType(w.Var.Type(), "time", "Time") {
		p.writes[w.Var] = append(p.writes[w.Var], w)
		f.writes = append(f.writes, w)
	}
}

func (p *Package) mark(row *api.Row) {
	if row.Marks != "" && !p.marks[row.Marks] {
		p.marks[row.Marks] = true
		p.Settings = append(p.Settings, row.Marks)
	}
}

// onlyWrite returns the value of a variable of this package that is set in one place, or nil.
func (p *Package) onlyWrite(obj types.Object) ast.Expr {
	v, _ := obj.(*types.Var)
	if v == nil || v.IsField() || v.Pkg() != p.Types || p.addressed[v] || p.slotOf[v] != nil && !isShared(v) {
		return nil
	}
	if writes := p.writes[v]; len(writes) == 1 && !writes[0].IsItem && writes[0].Result == 0 {
		return writes[0].Value
	}
	return nil
}
