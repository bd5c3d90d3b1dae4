package eval

import (
	"go/types"
	"iter"
	"reflect"
	"slices"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// A Summary is what other packages need to know of a function, field or variable.
type Summary struct {
	Results []StoredResult
	Routes  []StoredRoute
	// IsFreeText marks a string type that has no constants.
	IsFreeText bool
}

// A StoredResult is one result of a function, or the value of a variable.
type StoredResult struct {
	Index int
	Shape shape.Stored
}

// A StoredRoute is a place where a parameter or field lands.
type StoredRoute struct {
	Index     int
	Formats   shape.Formatting
	Edits     []shape.Edit
	State     shape.State
	Ahead     shape.Ahead
	IsOperand bool
	Use       api.Use
	API       string
	Optional  bool
	Stored    bool
}

// Limits on the size of a summary.
const (
	maxStoredWeight = 128
	maxStoredRoutes = 24
)

// A stored slot is the index of its parameter, moved past the receiver and zero.
func storedSlot(index int) int { return index + 2 }
func storedIndex(slot int) int { return slot - 2 }

func (s *Summary) routes() []StoredRoute {
	if s == nil {
		return nil
	}
	return s.Routes
}

// result returns a stored result, or nil. Its slots are still stored ones, and must be filled.
func (s *Summary) result(index int, site shape.Site) *shape.Shape {
	if s != nil {
		for _, result := range s.Results {
			if result.Index == index {
				return result.Shape.Load(site)
			}
		}
	}
	return nil
}

// Summaries yields the exported objects of which there is something to say, in source order.
func (p *Package) Summaries() iter.Seq2[types.Object, *Summary] {
	return func(yield func(types.Object, *Summary) bool) {
		p.Solve()
		for _, obj := range p.exported() {
			if s := p.summarise(obj); (len(s.Results)+len(s.Routes) > 0 || s.IsFreeText) && !yield(obj, s) {
				return
			}
		}
	}
}

func (p *Package) exported() []types.Object {
	var all []types.Object
	for _, fn := range p.functions {
		if isMethod(fn.object) {
			all = append(all, fn.object)
		}
	}
	for _, field := range p.fields {
		all = append(all, field)
	}
	for _, name := range p.Types.Scope().Names() {
		obj := p.Types.Scope().Lookup(name)
		if methods, ok := obj.Type().Underlying().(*types.Interface); ok && methods.NumExplicitMethods() > 0 {
			for method := range methods.ExplicitMethods() {
				all = append(all, method.Origin())
			}
		} else {
			all = append(all, obj)
		}
	}
	return slices.DeleteFunc(all, func(obj types.Object) bool {
		return obj.Pkg() != p.Types || !p.isPublic(obj) || p.InTest(obj.Pos())
	})
}

func (p *Package) summarise(obj types.Object) *Summary {
	s := new(Summary)
	v, isVar := obj.(*types.Var)
	_, isType := obj.(*types.TypeName)
	switch fn := p.byObject[obj]; {
	case fn != nil:
		p.storeResults(s, fn.sig, []*function{fn})
		p.storeParameters(s, fn.sig)
	case isAbstract(obj):
		p.storeResults(s, obj.(*types.Func).Signature(), p.implementations(obj.(*types.Func)))
		p.storeParameters(s, obj.(*types.Func).Signature())
	case isType:
		s.IsFreeText = IsString(obj.Type()) && !p.isEnum(obj.Type())
	case isVar && v.IsField():
		s.addRoutes(p.slotOf[v])
	case isVar && isText(v.Type()) && p.onlyWrite(v) != nil:
		s.addResult(0, p.Expand(p.Value(p.onlyWrite(v))), nil)
	}
	return s
}

func (p *Package) storeParameters(s *Summary, sig *types.Signature) {
	for v := range sig.Params().Variables() {
		s.addRoutes(p.slotOf[v])
	}
}

func (p *Package) storeResults(s *Summary, sig *types.Signature, bodies []*function) {
	for i := range sig.Results().Len() {
		if !carriesText(sig.Results().At(i).Type()) {
			continue
		}
		var all *shape.Shape
		for _, fn := range bodies {
			all = shape.Either(all, p.returns(fn, i).Fill(func(h *shape.Hole) *shape.Shape {
				if p.slots[h.Slot-1].function == fn {
					return nil
				}
				return p.contents(p.slots[h.Slot-1]).MapHoles(func(h *shape.Hole) { h.Stored = h.Coding != shape.Unknown || h.Kind != shape.KindText })
			}))
		}
		if all != nil {
			s.addResult(i, all, func(slot int) int { return storedSlot(p.slots[slot-1].index) })
		}
	}
}

func (s *Summary) addResult(index int, value *shape.Shape, renumber func(int) int) {
	if value.Weight() > maxStoredWeight {
		value = shape.Doubtful(nil)
	}
	// Text of which nothing is known is what a caller assumes anyway.
	if h := value.Sole(); h == nil || h.Slot != 0 || h.Traits != (shape.Traits{Bytes: shape.AnyByte}) {
		s.Results = append(s.Results, StoredResult{index, value.Store(renumber)})
	}
}

func (s *Summary) addRoutes(from *slot) {
	if from == nil {
		return
	}
	for _, r := range from.routes {
		stored := StoredRoute{
			Index: from.index, Formats: r.formats, Edits: r.edits, State: r.place.State, Ahead: r.place.Ahead,
			IsOperand: r.place.Operand != nil, Use: r.sink.Use, API: r.sink.API, Optional: r.sink.Optional, Stored: r.sink.Stored,
		}
		stored.State.Word = ""
		isKnown := slices.ContainsFunc(s.Routes, func(other StoredRoute) bool { return reflect.DeepEqual(stored, other) })
		if !isKnown && len(s.Routes) < maxStoredRoutes && concernsCallers(from, stored.Use) {
			s.Routes = append(s.Routes, stored)
		}
	}
}

// concernsCallers leaves out that text is split, as any parser does, and that it is misused as a
// format, which is the package's own mistake.
func concernsCallers(from *slot, use api.Use) bool {
	if use != api.Format {
		return use != api.SplitPath && use != api.SplitPair
	}
	if from.function == nil {
		return from.method != nil
	}
	index, ok := FormatIndex(from.function.sig)
	return ok && index == from.index
}
