package cell

import "unicode/utf8"

// FirstNamed is the number of the first atom that needs a table.
// Below it an atom is one character, and its number is that character's code.
const FirstNamed = utf8.MaxRune + 1

// MaxArity is the most arguments that a compound term can have.
const MaxArity = 1<<24 - 1

// Atom makes the atom with the given number.
func Atom(id uint32) Cell { return Cell(id)<<32 | Cell(TagAtom) }

// AtomID returns the number of an atom, or of a functor's name.
func (c Cell) AtomID() uint32 { return uint32(c >> 32) }

// Char makes the atom of one character, which must be a valid rune.
func Char(r rune) Cell { return Atom(uint32(r)) }

// Char returns the character of a dereferenced cell that is an atom of length one.
func (c Cell) Char() (rune, bool) { return rune(c >> 32), c.IsAtom() && c.AtomID() < FirstNamed }

// CharNamed returns the atom for a name of exactly one character.
func CharNamed(name string) (Cell, bool) {
	r, size := utf8.DecodeRuneInString(name)
	return Char(r), size == len(name) && (r != utf8.RuneError || size > 1)
}

// Functor is a name with an arity. With arity zero it is the same word as its atom.
type Functor Cell

// NewFunctor joins an atom and an arity of at most MaxArity.
func NewFunctor(name Cell, arity int) Functor { return Functor(name) | Functor(arity)<<8 }

// Name returns the functor's atom.
func (f Functor) Name() Cell { return Cell(f) &^ (MaxArity << 8) }

// Arity returns the number of arguments.
func (f Functor) Arity() int { return int(uint32(f) >> 8) }

// Atoms and functors that have the same word in every interpreter.
const (
	Nil  = Cell(FirstNamed)<<32 | Cell(TagAtom) // []
	Dot  = Cell('.')<<32 | Cell(TagAtom)
	Cut  = Cell('!')<<32 | Cell(TagAtom)
	Pair = Functor(Dot) | 2<<8 // the list constructor

	// System is the module of the builtins and libraries. It prints as system, but no text
	// reads as it, so a program cannot reach the library's private predicates.
	System = Nil + 1<<32
)

var (
	knownNames = []string{"[]", "system"}
	knownAtoms = map[string]Cell{"[]": Nil}
)

// Known returns an atom that every interpreter shares and none reclaims.
// It may be called only while packages initialise: keep its result in a package-level variable.
func Known(name string) Cell {
	if atom, ok := CharNamed(name); ok {
		return atom
	}
	atom, ok := knownAtoms[name]
	if !ok {
		atom = Atom(uint32(FirstNamed + len(knownNames)))
		knownNames, knownAtoms[name] = append(knownNames, name), atom
	}
	return atom
}

// KnownFunctor is Known for a functor.
func KnownFunctor(name string, arity int) Functor { return NewFunctor(Known(name), arity) }

// KnownNames returns the names of the known atoms, in the order of their numbers.
func KnownNames() []string { return knownNames }

// Names that several packages need.
var (
	True  = Known("true")
	False = Known("false")
	Fail  = Known("fail")
	User  = Known("user")

	Comma     = KnownFunctor(",", 2)
	Semicolon = KnownFunctor(";", 2)
	Bar       = KnownFunctor("|", 2)
	Arrow     = KnownFunctor("->", 2)
	SoftArrow = KnownFunctor("*->", 2)
	Not       = KnownFunctor(`\+`, 1)
	Call      = KnownFunctor("call", 1)
	Neck      = KnownFunctor(":-", 2)
	Colon     = KnownFunctor(":", 2)
	Slash     = KnownFunctor("/", 2)
	Minus     = KnownFunctor("-", 2)
	Equals    = KnownFunctor("=", 2)
	Caret     = KnownFunctor("^", 2)
	Curly     = KnownFunctor("{}", 1)
	Error     = KnownFunctor("error", 2)
)

// IsControl reports whether f joins two goals that a cut sees through.
func (f Functor) IsControl() bool {
	return f == Comma || f == Semicolon || f == Arrow || f == SoftArrow
}
