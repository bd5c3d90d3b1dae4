package evidence

import "testing"

func caseOf(signals ...Signal) *Case {
	c := new(Case)
	for _, s := range signals {
		c.Add(s, "")
	}
	return c
}

func TestNoGuessOutweighsAProof(t *testing.T) {
	c := caseOf(RawInPath, FromRequest)
	for _, s := range Signals() {
		if table[s].kind == guess && s.Weight() < 0 {
			c.Add(s, "")
		}
	}
	if !c.IsConvincing() {
		t.Errorf("not convincing: %s", c)
	}
}

func TestReasonsComeBeforeDoubts(t *testing.T) {
	c := caseOf(RawInPath, NamedFreeText)
	c.Add(SiblingEscapes, "escaped once")
	if got, want := c.String(), "named as free text; escaped once; but most values in a path are harmless"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
