package rule

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/edit"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// An escaping is a way to make text fit a part of a URL.
type escaping struct {
	title  string
	fn     string // of package net/url
	suffix string
	// spaces says that "+" must then become "%20".
	spaces bool
}

var (
	forQuery    = escaping{title: "url.QueryEscape", fn: "QueryEscape"}
	forPath     = escaping{title: "url.PathEscape", fn: "PathEscape"}
	forUserinfo = escaping{title: "url.User", fn: "User", suffix: ".String()"}
	forAnyPart  = escaping{title: "url.QueryEscape, with %20 for a space", fn: "QueryEscape", spaces: true}
)

// forQueryOf avoids "+" where some readers of the scheme do not take it for a space.
func forQueryOf(l eval.Landing) escaping {
	if l.State.Scheme == shape.SchemeNoPlus || l.State.Scheme == shape.SchemeService {
		return forAnyPart
	}
	return forQuery
}

func spacesAsEscapes(change *edit.Change, at ast.Node) (before, after string) {
	return change.Qualify("strings", "ReplaceAll", at.Pos()) + "(", `, "+", "%20")`
}

// offerChange offers a fix that changes the text of e, unless that text also serves as something other than a URL.
func (c *checker) offerChange(r *report, e ast.Expr, title string, safe bool, change func(*edit.Change)) {
	cursor, ok := c.Cursor(e)
	if !ok || !c.isPrintedOnce(cursor) {
		return
	}
	leaves := 0
	for fate := range c.Fates(cursor) {
		switch fate {
		case eval.Misc, eval.Edited:
			return
		case eval.Leaves:
			leaves++
		}
	}
	r.fix(title, safe && leaves <= 1, change)
}

// isPrintedOnce reports whether an argument is printed whole and in one place, if it is printed by a format or a replacer.
func (c *checker) isPrintedOnce(arg inspector.Cursor) bool {
	e, _ := arg.Parent().Node().(ast.Expr)
	call, ok := c.Resolve(e)
	if !ok {
		return true
	}
	index, isPrintf := eval.FormatIndex(call.Sig)
	if !isPrintf {
		return call.Model() != api.NewReplacer
	}
	times := 0
	for _, choice := range c.sources(call.Args[index]).Choices() {
		for leaf := range choice.Leaves() {
			for d := range eval.Directives(leaf.Text, 0) {
				if d.Arg < 0 || call.Arg(index+1+d.Arg) != arg.Node() {
					continue
				}
				if times++; strings.Contains(leaf.Text[d.Start:d.End], ".") || times > 1 && strings.Contains(leaf.Text, "%[") {
					return false
				}
			}
		}
	}
	return true
}

// canCallMethods reports whether x has the pointer methods of its type, in x.f.
func (c *checker) canCallMethods(field *ast.SelectorExpr) bool {
	_, isPointer := c.Info.TypeOf(field.X).(*types.Pointer)
	return isPointer || c.Info.Types[field.X].Addressable()
}

// offerWrap offers to escape e. That is safe if its value is proven not to be encoded.
func (c *checker) offerWrap(r *report, e ast.Expr, how escaping, safe bool) {
	// Constant text with an escape or a "+" in it is meant as URL text.
	value := c.sources(e)
	if !types.Identical(c.Info.TypeOf(e), types.Typ[types.String]) || value.HasText("%+") || value.HasEscaped() || c.isAssigned(e) {
		return
	}
	safe = safe && value.Find(func(h *shape.Hole) bool { return !h.Coding.IsRaw() }) == nil && !value.HasText("?&=/")
	c.offerChange(r, e, "Escape with "+how.title, safe, func(change *edit.Change) {
		before, after := change.Qualify("net/url", how.fn, e.Pos())+"(", ")"+how.suffix
		if how.spaces {
			outer, end := spacesAsEscapes(change, e)
			before, after = outer+before, after+end
		}
		change.Wrap(before, e, after)
	})
}

// isAssigned reports whether e is the x of "x += y", or a value in a list that has other uses.
func (c *checker) isAssigned(e ast.Expr) bool {
	cursor, ok := c.Cursor(e)
	if !ok {
		return true
	}
	switch parent := cursor.Parent().Node().(type) {
	case *ast.AssignStmt:
		return slices.Contains(parent.Lhs, e)
	case *ast.KeyValueExpr:
		return true
	}
	return false
}

// offerSwap offers another escaper in place of the call at site, if nothing else depends on that call.
func (c *checker) offerSwap(r *report, site shape.Site, how escaping, safe bool) {
	call, ok := c.escaper(site)
	if !ok || !c.isOnlyUsedAt(call.CallExpr, c.bySource[site]) {
		return
	}
	c.offerChange(r, call.CallExpr, "Use "+how.title, safe, func(change *edit.Change) {
		name := change.Qualify("net/url", how.fn, call.Pos())
		if how.spaces {
			before, after := spacesAsEscapes(change, call)
			name = before + name
			change.Replace(call.End(), call.End(), after)
		}
		change.Replace(call.Fun.Pos(), call.Fun.End(), name)
	})
}
