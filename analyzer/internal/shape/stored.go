package shape

// Stored is a shape without sites, which can be encoded and read by another package.
type Stored struct {
	Form  Form
	Text  string
	Hole  *StoredHole
	Parts []Stored // A and B, or a hole's Inner
}

// StoredHole is a hole without its site.
type StoredHole struct {
	Traits  Traits
	Slot    int
	Edits   []Edit
	Formats Formatting
}

// Store returns the stored form of s, with each slot renumbered.
func (s *Shape) Store(renumber func(slot int) int) Stored {
	if s.Form == FormPassed || s.Form == FormJoined || s.Form == FormDiskJoined {
		return s.A.Store(renumber) // these only matter where they can be blamed
	}
	stored := Stored{Form: s.Form, Text: s.Text}
	parts := []*Shape{s.A, s.B}
	if h := s.Hole; h != nil {
		stored.Hole = &StoredHole{Traits: h.Traits, Edits: h.Edits, Formats: h.Formats}
		if h.Slot != 0 {
			stored.Hole.Slot = renumber(h.Slot)
		}
		parts[0] = h.Inner
	}
	for _, part := range parts {
		if part != nil {
			stored.Parts = append(stored.Parts, part.Store(renumber))
		}
	}
	return stored
}

// Load returns the shape, with its holes made at site.
func (s Stored) Load(site Site) *Shape {
	var parts [2]*Shape
	for i, part := range s.Parts {
		parts[i] = part.Load(site)
	}
	switch s.Form {
	case FormText:
		return Text(s.Text, Elsewhere)
	case FormHole:
		h := s.Hole
		return FromHole(Hole{Traits: h.Traits, Site: site, Inner: parts[0], Slot: h.Slot, Edits: h.Edits, Formats: h.Formats})
	}
	return (&Shape{Form: s.Form, Site: Elsewhere}).rebuild(parts[0], parts[1])
}
