package eval

import (
	"go/types"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/flow"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// A Function is anything that has a summary: a declaration, a literal, an initialiser, an
// interface method with its implementations, or a function of another package.
type Function struct {
	Object *types.Func // nil for a literal or an initialiser
	Graph  *flow.Graph // nil for an interface method and a function of another package
	Inputs []*Slot
	// Calls are the calls of the function in this package.
	Calls []*Binding
	// Routes say where the inputs of a function of another package land.
	Routes []Route
	Events

	summary         *summary
	values          []*Value // by node
	implementations []*Function
	captures        int
	isOpen          bool
	isForeign       bool
	visit
}

// Events are what a function does with text.
type Events struct {
	Arrivals []Arrival
	Uses     []Use
	Stores   []Store
	// APICalls and Writes are the calls of functions in the table, and the assignments to its fields.
	APICalls []*flow.Node
	Writes   []Write

	byField  map[string][]Write
	bindings []*Binding
}

// A Sink is an API's use of text.
type Sink struct {
	Use api.Use
	API string // the name of the API's row, if any
	// Site is the call or write in this package. If Foreign, the API is used by the function called there.
	Site    shape.Site
	Foreign bool
	// Optional says that a flag decides whether the text is used so.
	Optional bool
	// Shared says that the text was in a field or package variable on its way, which other text shares.
	Shared bool
	// Crowded says that it is assigned to in several places, or can be from out of sight, as any of another package's can.
	Crowded bool
}

// An Arrival is text that reaches a sink.
type Arrival struct {
	Text   *shape.Shape
	Sink   Sink
	Scheme shape.Scheme
	// Writer is what signed text is written to. It counts only if that turns out to be a signer.
	Writer *shape.Shape
}

// A Route is a place where a hole with a slot lands.
type Route struct {
	Piece *shape.Shape
	Place shape.Place
	Sink  Sink
}

// A Use is text that meets a fate.
type Use struct {
	Text *shape.Shape
	Fate api.Fate
	Site shape.Site
	// IsReturn marks a result, whose fate depends on whether the function is open.
	IsReturn bool
}

// A Store is an assignment to a field or a package variable, or to something in it.
type Store struct {
	Var   *types.Var
	value *Value
	heap  *heap
}

// Text returns what the store leaves in a slot of its variable.
func (s Store) Text(slot *Slot) *shape.Shape { return s.heap.textOf(slot.in(s.value, s.heap)) }

// A Write is an assignment to a field in the table.
type Write struct {
	Row   *api.Row
	Store *flow.Node // its syntax is x.f, or the key in a composite literal
	Value *flow.Node
	Text  *shape.Shape
}

// IsForeign reports whether the function is another package's.
func (fn *Function) IsForeign() bool { return fn.isForeign }

// IsOpen reports whether the function can be called from somewhere that is out of sight.
func (fn *Function) IsOpen() bool { return fn.isOpen && !fn.isForeign }

// IsCaptured reports whether an input is a variable of the function around a literal.
func (fn *Function) IsCaptured(index int) bool { return index < fn.captures }

// Name returns how a message names the function.
func (fn *Function) Name() string {
	if fn.Object == nil {
		return "a function literal"
	}
	return fn.Object.Name()
}

// Text returns the strings that a node of the function can be, or the list of them in a slice.
func (fn *Function) Text(n *flow.Node) *shape.Shape {
	switch v := fn.values[n.ID]; {
	case flow.IsBasic(n.Type, types.IsInteger|types.IsBoolean):
		return shape.Number
	case isContainer(n.Type):
		return (*heap)(nil).load(v).list()
	default:
		return v.Text()
	}
}

func (p *Package) newFunction(object *types.Func, graph *flow.Graph) *Function {
	fn := &Function{Object: object, Graph: graph}
	p.Functions = append(p.Functions, fn)
	if graph != nil {
		for _, input := range graph.Inputs {
			p.addInput(fn, input.Object().(*types.Var), input.Type)
		}
		if sig := graph.Signature; sig != nil && object == nil {
			fn.captures = len(fn.Inputs) - sig.Params().Len()
		}
	}
	return fn
}

func (p *Package) addInput(fn *Function, v *types.Var, t types.Type) {
	input := lost
	if isTracked(t) {
		input = p.newRoot(Root{Kind: Input, Function: fn, Index: len(fn.Inputs), Var: v}, t)
	}
	fn.Inputs = append(fn.Inputs, input)
}
