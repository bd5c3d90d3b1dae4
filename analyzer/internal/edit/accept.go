package edit

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// accepted is the sum of the changes accepted for a file.
type accepted struct {
	touched  []bool               // by offset, both ends of an edit included
	inserted map[token.Pos]string // imports, which several changes may add alike
	removed  map[types.Object]int // reads
	needed   map[types.Object]bool
	gone     map[types.Object]bool
	tried    map[declaration]int // how many names Fresh has gone through
}

type declaration struct {
	scope *types.Scope
	base  string
}

func nothingAccepted(size int) accepted {
	return accepted{
		touched: make([]bool, size+1), inserted: map[token.Pos]string{}, removed: map[types.Object]int{},
		needed: map[types.Object]bool{}, gone: map[types.Object]bool{}, tried: map[declaration]int{},
	}
}

// A loss is what a change takes away of one name.
type loss struct {
	reads, uses int
	declaration bool
}

// Accept returns the edits of c, or nil if it would lose a comment, leave a name unused or undeclared,
// or not compile together with a change accepted before. Such a change can be made afterwards.
func (f *File) Accept(c *Change) []analysis.TextEdit {
	if len(c.edits) == 0 || c.failed || slices.ContainsFunc(c.edits, func(e analysis.TextEdit) bool { return f.hasComment(e.Pos, e.End) }) {
		return nil
	}
	losses := c.losses()
	for obj, lost := range losses {
		name, isImport := obj.(*types.PkgName)
		switch {
		case lost.declaration:
			if lost.uses < f.total[obj] {
				return nil
			}
		case isImport && lost.reads == f.reads[obj] && !f.needed[obj]:
			c.dropped = append(c.dropped, name)
		case lost.reads > 0 && lost.reads+f.removed[obj] >= f.reads[obj]:
			return nil
		}
	}
	c.removeImports()
	slices.SortStableFunc(c.edits, func(a, b analysis.TextEdit) int { return cmp.Or(cmp.Compare(a.Pos, b.Pos), cmp.Compare(a.End, b.End)) })
	if c.conflicts() {
		return nil
	}
	c.record(losses)
	return c.edits
}

// losses leaves out the imports that c itself refers to.
func (c *Change) losses() map[types.Object]loss {
	losses := map[types.Object]loss{}
	for _, e := range c.edits {
		for _, u := range c.usesIn(e.Pos, e.End) {
			if c.needs[u.obj] {
				continue
			}
			lost := losses[u.obj]
			if lost.uses++; u.isRead {
				lost.reads++
			}
			lost.declaration = lost.declaration || u.pos == u.obj.Pos()
			losses[u.obj] = lost
		}
	}
	return losses
}

func (c *Change) conflicts() bool {
	for name := range c.needs {
		if c.gone[name] {
			return true
		}
	}
	for i, e := range c.edits {
		isRepeated := c.isShared(e) && c.inserted[e.Pos] == string(e.NewText)
		if i > 0 && e.Pos < c.edits[i-1].End || !isRepeated && slices.Contains(c.span(e), true) {
			return true
		}
	}
	return false
}

func (c *Change) record(losses map[types.Object]loss) {
	for _, e := range c.edits {
		span := c.span(e)
		for i := range span {
			span[i] = true
		}
		if c.isShared(e) {
			c.inserted[e.Pos] = string(e.NewText)
		}
	}
	for obj, lost := range losses {
		c.removed[obj] += lost.reads
	}
	for name := range c.needs {
		c.needed[name] = true
	}
	for _, name := range c.dropped {
		c.gone[name] = true
	}
}

func (f *File) span(e analysis.TextEdit) []bool {
	return f.touched[f.tokens.Offset(e.Pos) : f.tokens.Offset(e.End)+1]
}

func (c *Change) isShared(e analysis.TextEdit) bool {
	return slices.ContainsFunc(c.shared, func(s analysis.TextEdit) bool { return s.Pos == e.Pos && e.Pos == e.End })
}
