package shape

import "slices"

// A Place is where in a string a piece stands.
type Place struct {
	State State
	Ahead Ahead
	// Operand is the expression that puts the piece there: the outermost one that is a single value.
	Operand Site
	// Passed is the argument or assignment, nearest its source, by which it reached the operand.
	Passed Site
}

// Ahead is what follows a piece.
type Ahead struct {
	Next   byte // the next byte, or a stand-in
	AtSign bool // "@" comes before any "/"
}

// Part returns the one part of a URL that the piece is in, or Lost.
func (p Place) Part() Part {
	part := p.State.Part()
	if part == Authority && p.Ahead.AtSign {
		return Userinfo
	}
	return part
}

// A Stop is a piece of a shape in its place.
type Stop struct {
	Place
	Piece *Shape // constant text, a hole, or the result of a path join
	Value *Shape // all of Operand, if that is a single value
	Trace *Trace // the steps from the piece to the sink
}

// A Walker runs the state machine over shapes. It remembers the large shapes it has
// seen and does not visit their pieces twice, so work is linear in shared shapes.
type Walker[Tag comparable] struct {
	// Visit, if set, is called for each piece.
	Visit func(Tag, Stop)
	// Prepared, if set, is called for each operand or argument that holds URL structure or escaped text.
	Prepared func(Site, *Shape)

	settings map[setting[Tag]]int32
	seen     map[walkKey]State
}

// A setting is all of a stop that stays the same along a chain of pairs. Its number keeps the keys of a long chain small.
type setting[Tag comparable] struct {
	tag Tag
	at  Stop
}

type walkKey struct {
	shape   *Shape
	setting int32
	ahead   Ahead
}

// memoWeight is the size from which remembering a shape is cheaper than walking it again.
const memoWeight = 32

// Walk visits the pieces of s, which stands at from and goes on by trace, and returns the state after it.
// If from has an operand or an argument, s is all that they hold.
func (w *Walker[Tag]) Walk(tag Tag, s *Shape, from Place, trace *Trace) State {
	at := Stop{Place: Place{State: from.State, Ahead: from.Ahead}, Trace: trace}
	if from.Operand != nil && from.State.Parts != Lost {
		at = w.enter(FormOperand, from.Operand, s, at)
	}
	if from.Passed != nil && from.State.Parts != Lost {
		at = w.enter(FormPassed, from.Passed, s, at)
	}
	return w.walk(tag, s, at)
}

func (w *Walker[Tag]) walk(tag Tag, s *Shape, at Stop) State {
	if at.State.Parts == Lost {
		return at.State
	}
	if s.weight < memoWeight {
		return w.descend(tag, s, at)
	}
	key := w.keyOf(tag, s, at)
	after, ok := w.seen[key]
	if !ok {
		after = w.descend(tag, s, at)
		w.seen[key] = after
	}
	return after
}

func (w *Walker[Tag]) keyOf(tag Tag, s *Shape, at Stop) walkKey {
	if w.seen == nil {
		w.settings, w.seen = map[setting[Tag]]int32{}, map[walkKey]State{}
	}
	common := setting[Tag]{tag, at}
	common.at.Ahead, common.at.Trace = Ahead{}, nil
	number, ok := w.settings[common]
	if !ok {
		number = int32(len(w.settings))
		w.settings[common] = number
	}
	return walkKey{s, number, at.Ahead}
}

// walkChain walks a pair whose A is a pair of the same form, and so on. It does so in a loop,
// because a text that is appended to many times would take a stack that deep.
func (w *Walker[Tag]) walkChain(tag Tag, s *Shape, at Stop) State {
	var room [8]walkKey
	chain, left := room[:0], at
	for key := (walkKey{shape: s, ahead: at.Ahead}); ; {
		chain = append(chain, key)
		if key.shape.Form == FormConcat {
			left.Ahead = left.Ahead.behind(key.shape.B)
		}
		next := key.shape.A
		if next.Form != s.Form || next.weight < memoWeight {
			break
		} else if len(chain) == 1 {
			key = w.keyOf(tag, next, left)
		}
		key.shape, key.ahead = next, left.Ahead
		if _, ok := w.seen[key]; ok {
			break
		}
	}
	state := w.walk(tag, chain[len(chain)-1].shape.A, left)
	for i, key := range slices.Backward(chain) {
		if at.Ahead = key.ahead; s.Form == FormConcat {
			at.State = state
			state = w.walk(tag, key.shape.B, at)
		} else {
			state = state.Join(w.walk(tag, key.shape.B, at))
		}
		if i > 0 { // the first is the caller's to remember
			w.seen[key] = state
		}
	}
	return state
}

func (w *Walker[Tag]) descend(tag Tag, s *Shape, at Stop) State {
	switch s.Form {
	case FormText:
		w.visit(tag, s, at)
		return at.State.AfterText(s.Text)
	case FormHole:
		w.visit(tag, s, at)
		return at.State.AfterHole(s.Hole)
	case FormEither:
		return w.walkChain(tag, s, at)
	case FormConcat:
		if at.Value == nil {
			at.Operand, at.Passed = nil, nil
		}
		return w.walkChain(tag, s, at)
	case FormRepeat:
		// The second turn starts where the first ended; a third would start there too.
		after := at.State
		for range 2 {
			at.State = w.walk(tag, s.A, at)
			after = after.Join(at.State)
		}
		return after
	case FormOperand:
		at = w.enter(s.Form, s.Site, s.A, at)
		if at.Value == s.A && at.State.Parts == Value {
			return w.walkValue(tag, s.A, at)
		}
	case FormPassed:
		at = w.enter(s.Form, s.Site, s.A, at)
		at.Trace = s.Trace.Then(at.Trace)
	case FormVia:
		at.Trace = s.Trace.Then(at.Trace)
	case FormJoined, FormDiskJoined:
		w.visit(tag, s, at)
	}
	return w.walk(tag, s.A, at)
}

// walkValue walks one value of a query. That it can also be text such as "<nil>" does not end the URL.
func (w *Walker[Tag]) walkValue(tag Tag, value *Shape, at Stop) State {
	after := w.walk(tag, value, at)
	if after.Parts == Value|Prose {
		after.Parts, after.Embedded = Value, at.State.Embedded
	}
	return after
}

func (w *Walker[Tag]) visit(tag Tag, piece *Shape, at Stop) {
	if w.Visit != nil && piece != Empty {
		at.Piece = piece
		w.Visit(tag, at)
	}
}

// enter notes that text is written or passed at site, as label says.
func (w *Walker[Tag]) enter(label Form, site Site, text *Shape, at Stop) Stop {
	single := text.isSingleValue(at.State.Part())
	if !single && w.Prepared != nil && Here(site) {
		w.Prepared(site, text)
	}
	switch {
	case label == FormPassed:
		at.Passed = site
	case at.Value == nil:
		at.Operand, at.Passed = site, nil
		if single {
			at.Value = text
		}
	}
	return at
}

// isSingleValue reports whether s adds no structure to the part it is in, and has not been escaped for it.
func (s *Shape) isSingleValue(part Part) bool {
	switch {
	case s.TooLarge():
		return false
	case part == Value && s.HasText("?"):
		return true // a second "?" belongs to a URL that is meant as one value
	case s.escaped:
		return false
	case part == Value:
		return !s.HasText("&#")
	case part == Path:
		return !s.HasText("/?&#")
	}
	return !s.HasText("/?&#=:@")
}

func (a Ahead) behind(s *Shape) Ahead {
	atSign := s.stops&stopsAtPath == 0 && (s.stops&stopsLater == 0 || a.AtSign)
	return Ahead{Next: s.firstBefore(a.Next), AtSign: atSign}
}
