package rule

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/edit"
	"github.com/urllint/urllint/analyzer/internal/eval"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// A checker runs the rules on the source files of a package, or on its test files.
type checker struct {
	*eval.Package
	files []inspector.Cursor
	rule  *Rule
	found []*report

	bySource, bySink map[shape.Site][]eval.Landing
	surroundings     map[ast.Node]*surroundings // by declaration
	printsURLs       bool                       // some call of URL.String is in the package
}

// A report is a finding whose fix has not been worked out yet.
type report struct {
	Finding
	pkg      *eval.Package
	covers   bool // mending it also mends what later rules find inside it
	fixTitle string
	fixSafe  bool
	change   func(*edit.Change)
}

// Check returns the package's findings in source order.
func Check(pass *analysis.Pass, pkg *eval.Package, opts Options) []Finding {
	reports := run(pkg, pkg.Solve(), false)
	if opts.Tests {
		reports = append(reports, run(pkg, pkg.SolveTests(), true)...)
	}
	reports = slices.DeleteFunc(onePerPlace(reports), func(r *report) bool { return !opts.Keep(&r.Finding) })
	attachFixes(pass, reports, opts.UnsafeFixes)
	findings := make([]Finding, len(reports))
	for i, r := range reports {
		findings[i] = r.Finding
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(a.Pos, b.Pos) })
	return findings
}

func run(pkg *eval.Package, files []inspector.Cursor, tests bool) []*report {
	if len(files) == 0 {
		return nil
	}
	c := &checker{Package: pkg, files: files, surroundings: map[ast.Node]*surroundings{}}
	c.indexLandings()
	c.printsURLs = slices.ContainsFunc(pkg.Calls, func(call eval.Call) bool { return call.Model() == api.PrintsURL })
	for _, c.rule = range All {
		c.rule.check(c)
	}
	var covering []*report
	return slices.DeleteFunc(c.found, func(r *report) bool {
		isCovered := slices.ContainsFunc(covering, func(outer *report) bool { return outer.Pos < r.Pos && r.End <= outer.End })
		if r.covers {
			covering = append(covering, r)
		}
		return isCovered || pkg.InTest(r.Pos) != tests
	})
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
			earlier := first[[2]token.Pos{r.Pos, r.End}]
			switch {
			case earlier == nil:
				first[[2]token.Pos{r.Pos, r.End}] = r
				kept = append(kept, r)
			case earlier.Rule != r.Rule:
			case r.change == nil || r.fixTitle != earlier.fixTitle:
				earlier.change = nil // a fix must suit every value that gets there
			default:
				earlier.fixSafe = earlier.fixSafe && r.fixSafe
			}
		}
	}
	return kept
}

func attachFixes(pass *analysis.Pass, reports []*report, unsafe bool) {
	files, others := map[*ast.File]*edit.File{}, edit.OtherFiles(pass)
	// Safe fixes go first, so that allowing unsafe ones never displaces one.
	for _, safe := range []bool{true, false} {
		for _, r := range reports {
			if r.change == nil || r.fixSafe != safe || !safe && !unsafe {
				continue
			}
			i := slices.IndexFunc(pass.Files, func(f *ast.File) bool { return f.FileStart <= r.Pos && r.Pos <= f.FileEnd })
			if i < 0 {
				continue
			}
			file, ok := files[pass.Files[i]]
			if !ok {
				file = edit.Open(pass, pass.Files[i], others)
				files[pass.Files[i]] = file
			}
			if file == nil {
				continue
			}
			change := file.Change()
			r.change(change)
			if edits := file.Accept(change); edits != nil {
				r.Fix = &Fix{Title: r.fixTitle, Safe: safe, Edits: edits}
			}
		}
	}
}

func (c *checker) report(site shape.Site, format string, args ...any) *report {
	r := &report{pkg: c.Package, Finding: Finding{Rule: c.rule, Message: fmt.Sprintf(format, args...), Strict: c.rule.StrictOnly}}
	if shape.Here(site) {
		r.Pos, r.End = site.Pos(), site.End()
		c.found = append(c.found, r)
	}
	return r
}

func (r *report) strictIf(strict bool) *report {
	r.Strict = r.Strict || strict
	return r
}

// note points to another place that explains the finding, unless the finding covers it.
func (r *report) note(site shape.Site, message string) *report {
	if shape.Here(site) && (site.End() <= r.Pos || site.Pos() >= r.End) {
		r.Related = append(r.Related, analysis.RelatedInformation{Pos: site.Pos(), End: site.End(), Message: message})
	}
	return r
}

// noteCallee points to the function of another package whose summary the finding rests on.
func (r *report) noteCallee(site shape.Site) {
	if call, ok := site.(*ast.CallExpr); ok {
		if callee := r.pkg.SummarisedCallee(call); callee != nil {
			r.Related = append(r.Related, analysis.RelatedInformation{Pos: callee.Pos(), Message: show(call.Fun) + " is declared here"})
		}
	}
}

// along notes where the text of a landing comes from and where it goes.
func (r *report) along(l eval.Landing) *report {
	if l.Piece.Hole != nil {
		r.note(l.Piece.Hole.Site, "the value comes from here").noteCallee(l.Piece.Hole.Site)
		r.strictIf(l.Piece.Hole.Needs != "" && !r.pkg.Sets(l.Piece.Hole.Needs))
	}
	if l.Sink.Foreign {
		r.noteCallee(l.Sink.Site)
	}
	return r.note(l.Sink.Site, "it is used here").strictIf(l.State.Evidence == shape.Weak)
}

func (r *report) fix(title string, safe bool, change func(*edit.Change)) {
	r.fixTitle, r.fixSafe, r.change = title, safe && r.isProvenSafe(), change
}
