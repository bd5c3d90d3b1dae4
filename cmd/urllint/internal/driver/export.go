package driver

import (
	"bytes"
	"cmp"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/gcexportdata"
)

// exportData encodes the package's types.
func (u *unit) exportData() ([]byte, error) {
	var data bytes.Buffer
	if err := gcexportdata.Write(&data, u.fset, u.pkg); err != nil {
		if !u.rec.IllTyped {
			return nil, internalError(u.Path, err)
		}
		// Half-written code can have types that no encoding is defined for.
		u.rec.Truncated = true
		data.Reset()
	}
	return bytes.Clone(data.Bytes()), nil // without the spare capacity
}

func typesOf(n *node) *task[*types.Package] { return n.types }

// importTypes returns the package as its importers see it.
func (n *node) importTypes() (*types.Package, error) {
	if n.Path == "unsafe" {
		return types.Unsafe, nil
	}
	id, err := n.identity.wait()
	if err != nil {
		return nil, err
	}
	if pkg, ok := n.memory.packages.get(id.layout); ok {
		return pkg, nil
	}
	rec, err := n.declarations.wait()
	if err != nil {
		return nil, err
	}
	needs, err := waitAll(n.importsNamed(rec.Needs), typesOf)
	if err != nil {
		return nil, err
	}
	// The imports of an imported package are all those that its types can mention.
	known := map[string]*types.Package{}
	for _, dep := range needs {
		known[dep.Path()] = dep
		for _, mentioned := range dep.Imports() {
			known[mentioned.Path()] = mentioned
		}
	}
	delete(known, n.Path) // there only if imports form a cycle
	var pkg *types.Package
	if rec.Recheck {
		if pkg, err = n.recheck(); err != nil {
			return nil, err
		}
		pkg.SetImports(slices.SortedFunc(maps.Values(known), func(a, b *types.Package) int { return cmp.Compare(a.Path(), b.Path()) }))
	} else if pkg, err = n.readExportData(rec, known); err != nil {
		return nil, err
	}
	n.memory.packages.put(id.layout, pkg)
	n.memory.ids.put(pkg, n.slot())
	return pkg, nil
}

func (n *node) readExportData(rec *record, known map[string]*types.Package) (*types.Package, error) {
	pkg, err := gcexportdata.Read(bytes.NewReader(rec.export), n.memory.fset, known, n.Path)
	if err != nil && !rec.IllTyped {
		return nil, internalError(n.Path, err)
	} else if err != nil {
		pkg = types.NewPackage(n.Path, n.Name)
		pkg.MarkComplete()
	}
	return pkg, nil
}
