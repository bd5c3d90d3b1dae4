package eval

import (
	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// Portable is a summary without positions or types, which another package can read.
// A variable's is that of a function without inputs. A field's has its contents as the result,
// and what is put in it as the input.
type Portable struct {
	Inputs   []PortableInput
	Slots    []PortableSlot // numbered from 1
	Calls    []PortableCall
	Cells    []PortableCell
	Results  []PortableValue
	Verdicts []PortableVerdict
	Routes   []PortableRoute
	Renders  []PortableRender
	Given    []PortableGiven
	Setter   *Setter
	// IsFreeText marks a string type that has no constants.
	IsFreeText bool
}

// A PortableInput is a captured variable, a receiver or a parameter.
type PortableInput struct {
	Name string
	Fate api.Fate
}

// A PortableSlot is a step from an earlier slot, or a root.
type PortableSlot struct {
	Parent int
	Key    string
	Kind   RootKind
	Index  int
	Source shape.Source
	Lost   bool
}

// A PortableValue is a [Value].
type PortableValue struct {
	IsNone, IsOverwritten bool

	Text   *shape.Portable
	Slots  []int // 0 is lost
	Parts  []PortablePart
	Refs   []PortableRef
	Inline *PortableValue
	Funcs  []PortableFunc
}

// A PortablePart is a field or an entry.
type PortablePart struct {
	Key   string
	Value PortableValue
}

// A PortableRef is an address in an object of the function's own, or else in what a slot held on entry.
type PortableRef struct {
	Object, Slot int
	Path         []string
}

// A PortableFunc is a function in the table, or one with a summary.
type PortableFunc struct {
	Row         *api.Row
	HasReceiver bool
	Summary     *Portable
	Bound       []PortableValue
}

// A PortableCell is what an object holds.
type PortableCell struct {
	At      PortableRef
	Content PortableValue
}

// A PortableCall is a call of a function that was passed in.
type PortableCall struct {
	Func              PortableValue
	Args              []PortableValue
	Cells             []PortableCell
	Outcomes, Effects []int
}

// A PortableVerdict is what an input is known to be when the function passes or fails it.
type PortableVerdict struct {
	Passed bool
	Input  int
	Text   shape.Portable
}

// A PortableGiven is what a package passes to one parameter of its own interface's method.
type PortableGiven struct {
	Param int
	Text  shape.Portable
}

// A PortableRender is an execution of a template that the caller names, or gives the data of.
type PortableRender struct {
	Page   shape.Portable
	Data   int // a slot; 0 is lost
	IsHTML bool
}

// A PortableRoute is a place where a slot lands.
type PortableRoute struct {
	Piece     shape.Portable
	State     shape.State
	Ahead     shape.Ahead
	IsOperand bool
	Use       api.Use
	API       string
	Optional  bool
	Shared    bool
}
