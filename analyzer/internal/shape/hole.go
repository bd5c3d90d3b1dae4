package shape

import "go/token"

// A Site is a place in the package being analysed.
type Site interface {
	Pos() token.Pos
	End() token.Pos
}

// Elsewhere is the site of something written in another package.
var Elsewhere Site = elsewhere{}

type elsewhere struct{}

func (elsewhere) Pos() token.Pos { return token.NoPos }
func (elsewhere) End() token.Pos { return token.NoPos }

// Here reports whether site is a place in the package being analysed.
func Here(site Site) bool { return site != nil && site != Elsewhere }

// A Hole is a piece of text that is not known until the program runs. Holes are immutable once in a Shape.
type Hole struct {
	Traits
	Site  Site   // the expression that made it
	Inner *Shape // what was escaped or decoded to make it

	// Slot is non-zero if the hole stands for text that comes from outside the function.
	Slot int
	// Template is set if the hole stands for a pattern with slots, which is yet to be filled in.
	Template *Template
	// Edits are what has been done to a slot or a template since.
	Edits []Edit
}

// IsOpen reports whether more will be known of the hole once its slots are filled.
func (h *Hole) IsOpen() bool { return h.Slot != 0 || h.Template != nil }

// Traits are what is known of a hole's text.
type Traits struct {
	Kind   Kind
	Coding Coding
	Source Source
	Bytes  Bytes  // the bytes it can hold
	Sample string // a value it can have that shows the risk, if not any text will do
	From   string // the API that made it, as a message names it

	Lost        bool // it passed through something that is not followed, so it may be escaped or not
	Checked     bool // it passed a check that restricts its bytes, or is of a type with constants
	Tested      bool // it passed a check of which nothing is known
	Filtered    bool // a test has ruled out some of its bytes
	Conditional bool // on another branch it is escaped
	Hinted      bool // its name suggests a URL
	Cut         bool // it is only a part of what From made
	Rebuilt     bool // it is the text of a URL whose host or path has been set
	Shared      bool // it is one of the values of a field or variable that other text shares

	// Unless names a setting that voids Coding; Needs, one that must be in sight to be sure of it.
	Unless, Needs string
}

// Source is who chose a piece of text.
type Source uint8

// The sources.
const (
	Anyone   Source = iota
	Request         // a client of this program
	Operator        // a flag or an environment variable
	Disk            // the name of a file
	Document        // decoded JSON or the like
)

// Kind is what a piece of text is.
type Kind uint8

// The kinds.
const (
	KindText     Kind = iota
	KindURL           // https://h/p?q
	KindTarget        // /p?q
	KindUserinfo      // user:password
	KindHost          // h:80, [::1]
	KindHostname      // h, ::1
	KindPath          // /p
	KindSegment       // p
	KindQuery         // a=1&b=2
	KindPair          // a=1
	KindValue         // 1, cut from a pair
	KindObject        // bucket/key, in which some readers take "+" for a space
	KindDiskPath      // C:\My Files
	KindSigner        // not text: a writer that signs what it is given
	KindDigest        // the hash of Inner
	KindUTC           // not text: a time in UTC
)

// Coding is how a piece of text is encoded.
type Coding uint8

// The codings.
const (
	Unknown      Coding = iota
	Plain               // known never to have been encoded
	Decoded             // was in a URL and has been decoded
	Wire                // encoded, as it stands in a URL
	QueryEscaped        // by url.QueryEscape: a space is "+"
	PathEscaped         // by url.PathEscape: "&" and "+" are left alone
	Escaped             // safe in every part
	HalfEscaped         // only some bytes were replaced by escapes
	HTMLEscaped
)

// IsEscaped reports whether the program itself escaped the text as one value.
func (c Coding) IsEscaped() bool { return c == QueryEscaped || c == PathEscaped || c == Escaped }

// IsEncoded reports whether the text may hold percent escapes that stand for other bytes.
func (c Coding) IsEncoded() bool { return c == Wire || c.IsEscaped() }

// IsRaw reports whether the text is proven not to be encoded.
func (c Coding) IsRaw() bool { return c == Plain || c == Decoded }

// MayBeRaw reports whether nothing is known to have encoded the text.
func (c Coding) MayBeRaw() bool { return c == Unknown || c.IsRaw() }

// IsOpaque reports whether the hole could hold URL structure of its own.
func (h *Hole) IsOpaque() bool { return !h.Coding.IsEscaped() && h.Bytes.HasAny("/?") }

// Any returns text of which nothing is known.
func Any(site Site) *Shape { return Of(Traits{Bytes: AnyByte}, site) }

// Untraced returns text that was built in a way that is not followed.
func Untraced(site Site) *Shape { return Of(Traits{Bytes: AnyByte, Lost: true}, site) }

// Number is what an integer or a bool prints as.
var Number = Of(Traits{Coding: Plain, Bytes: Digits}, nil)

// Of returns a hole with the given traits.
func Of(traits Traits, site Site) *Shape { return FromHole(Hole{Traits: traits, Site: site}) }
