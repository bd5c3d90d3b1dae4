package driver

import "slices"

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
	if err := u.parseDeclarations(n.GoFiles); err != nil {
		return nil, err
	}
	guessing := slices.Contains(u.rec.Needs, "C")
	if guessing && n.exactC {
		u.release()
		compiled, err := u.runCgo()
		if err != nil {
			return nil, err
		}
		if err := u.parseDeclarations(compiled); err != nil {
			return nil, err
		}
		guessing = false
	}
	if err := u.loadImports(n.importsNamed(u.rec.Needs)); err != nil {
		return nil, err
	}
	defer n.lazySlots.take()()
	u.check(nil)
	if u.rec.GuessedC = u.rec.GuessedC || guessing; !u.rec.GuessedC {
		u.noteTypeErrors()
	}
	if u.rec.export, err = u.exportData(); err != nil {
		return nil, err
	}
	n.remember(declarationsOnly, in, u.rec)
	return u.rec, nil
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
