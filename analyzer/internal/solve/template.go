package solve

import "github.com/urllint/urllint/analyzer/internal/tmpl"

// SolveTemplates adds the landings of the package's templates. It comes after the summaries have been exported, and before the tests.
func (p *Package) SolveTemplates(library *tmpl.Library) {
	if p.Solve(); p.contents != nil {
		p.settle(p.AddTemplates(library, p.Expand))
	}
}
