package rule

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/edit"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/evidence"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
	"github.com/urllint/urllint/analyzer/internal/tmpl"
)

// A checker runs the rules on the source files of a package, or on its test files.
type checker struct {
	engine Engine
	pass   *analysis.Pass
	syntax *syntax
	others *edit.Others

	rule  *Rule
	found []*report

	files            []*ast.File
	functions        []*eval.Function
	byOp             map[flow.Op][]value
	apiCalls         []apiCall
	bySource, bySink map[shape.Site][]landing
	habits           habits
	queryBases       map[int]bool           // by flow
	urlCalls         map[[2]shape.Site]bool // a piece, and the argument in which it goes on to be parsed
	plainPaths       map[textIn]shape.Site
	requested        map[shape.Site]bool // the sources that are the whole URL of a request
	hosts            map[shape.Site]bool // the sources that have been asked about
	onFixedRoutes    map[*eval.Function]bool
	namers           map[types.Object]bool // the helpers whose results are names or keys
	readers          *readers
	printsURLs       bool // some call of URL.String is in the package
}

type apiCall struct {
	value
	model api.Model
}

// Check returns the package's findings in source order.
func Check(pass *analysis.Pass, engine Engine, opts Options) []Finding {
	shared := checker{engine: engine, pass: pass, others: edit.OtherFiles(pass)}
	shared.syntax = newSyntax(pass.Files)
	reports := shared.run(engine.Solve(), opts)
	if opts.Tests {
		opts.Templates = new(tmpl.Library) // they have been reported on
		reports = append(reports, shared.run(engine.SolveTests(), opts)...)
	}
	attachFixes(pass, shared.others, reports, opts.UnsafeFixes)
	findings := make([]Finding, len(reports))
	for i, r := range reports {
		findings[i] = r.Finding
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(a.Pos, b.Pos) })
	return findings
}

// run returns the reports in some files that are wanted. It works on a copy of c.
func (c checker) run(files []*ast.File, opts Options) []*report {
	if len(files) == 0 {
		return nil
	}
	c.index(files)
	for _, c.rule = range All {
		c.rule.check(&c)
	}
	var covering []*report
	reports := slices.DeleteFunc(c.found, func(r *report) bool {
		r.signal(evidence.ForTests, !opts.Tests && c.isForTests(fileAt(files, r.Pos)))
		r.signal(evidence.InExample, c.isExample())
		r.Strict = r.Rule.StrictOnly || !r.signals.IsConvincing()
		isCovered := slices.ContainsFunc(covering, func(outer *report) bool { return outer.Pos < r.Pos && r.End <= outer.End })
		if r.covers {
			covering = append(covering, r)
		}
		return isCovered || fileAt(files, r.Pos) == nil && opts.Templates.FileAt(r.Pos) == nil
	})
	all := onePerPlace(reports)
	reports = slices.DeleteFunc(slices.Clone(all), func(r *report) bool { return !opts.Keep(&r.Finding) })
	for _, r := range reports {
		r.explain()
		if e := opts.Templates.ExprAt(r.Pos, r.End); e != nil {
			r.inTemplate(e, opts.UnsafeFixes)
		} else {
			r.judgeFix()
		}
	}
	c.fixTogether(all)
	return reports
}

func fileAt(files []*ast.File, pos token.Pos) *ast.File {
	for _, file := range files {
		if file.FileStart <= pos && pos <= file.FileEnd {
			return file
		}
	}
	return nil
}

func (c *checker) index(files []*ast.File) {
	isChecked := map[*token.File]bool{}
	for _, file := range files {
		isChecked[c.pass.Fset.File(file.FileStart)] = true
	}
	c.files, c.byOp, c.hosts = files, map[flow.Op][]value{}, map[shape.Site]bool{}
	for _, fn := range c.engine.Declared() {
		if isChecked[c.pass.Fset.File(fn.Graph.Syntax.Pos())] {
			c.indexFunction(fn)
		}
	}
	c.bySource, c.bySink = map[shape.Site][]landing{}, map[shape.Site][]landing{}
	for l, h := range c.holes() {
		c.bySource[h.Site] = append(c.bySource[h.Site], l)
		c.bySink[l.Sink.Site] = append(c.bySink[l.Sink.Site], l)
	}
}

func (c *checker) indexFunction(fn *eval.Function) {
	c.functions = append(c.functions, fn)
	for _, n := range fn.APICalls {
		call := value{n, fn, c.engine}
		if row := call.row(); row != nil {
			c.apiCalls = append(c.apiCalls, apiCall{call, row.Model})
			c.printsURLs = c.printsURLs || row.Model == api.PrintsURL
		}
	}
	for n := range fn.Graph.All() {
		if !n.IsAssumed && isSearchedFor(n) {
			c.byOp[n.Op] = append(c.byOp[n.Op], value{n, fn, c.engine})
		}
	}
}

// isSearchedFor picks the nodes that some rule looks through, and leaves out the many that cannot be about a URL.
func isSearchedFor(n *flow.Node) bool {
	switch n.Op {
	case flow.Compare:
		return n.Args[1].Op != flow.Zero && (flow.IsString(n.Args[0].Type) || isURL(n.Args[0].Type))
	case flow.Element, flow.SetElement:
		return n.Arg(1) != nil && n.Args[1].Op != flow.Const && (flow.IsString(n.Args[1].Type) || isURL(n.Args[1].Type))
	case flow.Field:
		return isURL(n.Args[0].Type) || api.DocumentFieldLike(n.Object()) != nil
	case flow.Concat:
		return leadsWithQuery(n.Args[1])
	}
	return n.Op == flow.Call && len(n.Args) > 1 && n.Args[len(n.Args)-1].Op == flow.List
}

// onePerPlace keeps the first report on each expression, the default tier before the strict one.
func onePerPlace(reports []*report) []*report {
	first := map[[2]token.Pos]*report{}
	var kept []*report
	for _, strict := range []bool{false, true} {
		for _, r := range reports {
			if r.Strict != strict {
				continue
			}
			switch earlier := first[[2]token.Pos{r.Pos, r.End}]; {
			case earlier == nil:
				first[[2]token.Pos{r.Pos, r.End}] = r
				kept = append(kept, r)
			case earlier.Rule == r.Rule:
				if r.Strict == earlier.Strict && r.isClearerThan(earlier) {
					*earlier, *r = *r, *earlier
				}
				earlier.reconcile(r)
			}
		}
	}
	return kept
}

func attachFixes(pass *analysis.Pass, others *edit.Others, reports []*report, unsafe bool) {
	files := map[*ast.File]*edit.File{}
	// Safe fixes go first, and those of the default tier, so that asking for more never displaces one.
	reports = slices.Clone(reports)
	slices.SortStableFunc(reports, func(a, b *report) int { return cmp.Compare(a.tier(), b.tier()) })
	for _, safe := range []bool{true, false} {
		for _, r := range reports {
			if r.offer == nil || (r.FixCaveat == "") != safe || !safe && !unsafe {
				continue
			}
			syntax := fileAt(pass.Files, r.Pos)
			file, ok := files[syntax]
			if !ok {
				file = edit.Open(pass, syntax, others)
				files[syntax] = file
			}
			if file == nil {
				continue
			}
			change := file.Change()
			r.offer.change(change)
			if edits := file.Accept(change); edits != nil {
				r.Fix = &Fix{Title: r.offer.title, Safe: safe, Edits: edits}
			} else if safe {
				r.FixCaveat = "the edit must wait for another, or would not compile"
			}
		}
	}
}
