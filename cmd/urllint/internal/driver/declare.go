package driver

import (
	"go/types"
	"slices"
)

// declare finds the types of a lazy package from its declarations alone.
func (n *node) declare() (*record, error) {
	if n.Path == "unsafe" {
		return new(record), nil
	}
	in, err := n.inputs()
	if err != nil {
		return nil, err
	}
	if rec := n.recall(declarationsOnly, in); rec != nil {
		return rec, nil
	}
	u := n.newUnit()
	defer u.release()
	if err := u.checkDeclarations(); err != nil {
		return nil, err
	}
	if u.rec.Recheck = u.rec.Bulk > largeExport && u.size() < smallSource; !u.rec.Recheck {
		defer n.lazySlots.take()()
		if u.rec.export, err = u.exportData(); err != nil {
			return nil, err
		}
		u.rec.Bulk = len(u.rec.export)
	}
	n.remember(declarationsOnly, in, u.rec)
	return u.rec, nil
}

// Export data repeats every type that it reaches. Each of the hundreds of small packages
// around a Kubernetes client would repeat the whole client, so they are checked again instead.
const (
	largeExport = 128 << 10
	smallSource = 32 << 10 // after skimming
)

// recheck returns the types of a package that has no export data.
func (n *node) recheck() (*types.Package, error) {
	u := n.newUnit()
	err := u.checkDeclarations()
	return u.pkg, err
}

func (u *unit) checkDeclarations() error {
	if err := u.parseDeclarations(u.GoFiles); err != nil {
		return err
	}
	if err := u.loadImports(u.importsNamed(u.rec.Needs)); err != nil {
		return err
	}
	defer u.lazySlots.take()()
	u.check(nil)
	if u.rec.GuessedC = u.rec.GuessedC || slices.Contains(u.rec.Needs, "C"); !u.rec.GuessedC {
		u.noteTypeErrors()
	}
	return nil
}

func (u *unit) size() (bytes int) {
	for _, file := range u.parsed {
		bytes += file.Size()
	}
	return bytes
}

func (u *unit) parseDeclarations(names []string) error {
	defer u.lazySlots.take()()
	if err := u.parse(names, false); err != nil {
		return err
	}
	surface := findSurface(u.syntax, u.importName)
	surface.prune()
	u.rec.Needs = surface.imports()
	return nil
}

// importName returns the name under which an import is known if it is not renamed.
func (n *node) importName(path string) string {
	if dep := n.importNamed(path); dep != nil && dep.Name != "" {
		return dep.Name
	}
	return path
}
