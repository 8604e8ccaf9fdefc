package builtin

import (
	"math"
	"unicode/utf8"

	"github.com/lucas/lucas/runtime/internal/cell"
	"github.com/lucas/lucas/runtime/internal/machine"
)

// The checks here take a dereferenced term. Those named need raise an instantiation error for a
// variable; those named maybe accept one.

// wrongType is the error for a term that is not of the type wanted, or is not bound yet.
func wrongType(m *machine.Machine, want string, culprit cell.Cell) error {
	if culprit.IsVar() {
		return m.InstantiationError()
	}
	return m.TypeError(want, culprit)
}

// needAtom returns the name of an atom.
func needAtom(m *machine.Machine, c cell.Cell) (string, error) {
	if !c.IsAtom() {
		return "", wrongType(m, "atom", c)
	}
	return m.Name(c), nil
}

// needInt returns an integer, clamped between cell.MinInt and cell.MaxInt.
func needInt(m *machine.Machine, c cell.Cell) (int64, error) {
	switch {
	case c.IsSmallInt():
		return c.Int(), nil
	case !m.IsInteger(c):
		return 0, wrongType(m, "integer", c)
	case m.Number(c).Sign() < 0:
		return cell.MinInt, nil
	}
	return cell.MaxInt, nil
}

func maybeInt(m *machine.Machine, c cell.Cell) error {
	if c.IsVar() || m.IsInteger(c) {
		return nil
	}
	return m.TypeError("integer", c)
}

// maxCount is more than any length or size can be. A few counts can be added without overflow.
const maxCount = math.MaxInt >> 3

// needCount returns an integer that is not negative, clamped to maxCount.
func needCount(m *machine.Machine, c cell.Cell) (int, error) {
	n, err := needInt(m, c)
	if n < 0 {
		return 0, m.DomainError("not_less_than_zero", c)
	}
	return int(min(n, maxCount)), err
}

func maybeCount(m *machine.Machine, c cell.Cell) error {
	if c.IsVar() {
		return nil
	}
	_, err := needCount(m, c)
	return err
}

// needChar returns the character of an atom of length one.
func needChar(m *machine.Machine, c cell.Cell) (rune, error) {
	r, ok := c.Char()
	if !ok {
		return 0, wrongType(m, "character", c)
	}
	return r, nil
}

// codeOf returns the character of an integer that is a character code: a Unicode scalar value.
func codeOf(c cell.Cell) (rune, bool) {
	r := rune(c.Int())
	return r, c.IsSmallInt() && int64(r) == c.Int() && utf8.ValidRune(r)
}

// needCode returns the character of a character code.
func needCode(m *machine.Machine, c cell.Cell) (rune, error) {
	r, ok := codeOf(c)
	switch {
	case ok:
		return r, nil
	case m.IsInteger(c):
		return 0, m.RepresentationError("character_code")
	}
	return 0, wrongType(m, "integer", c)
}

func needCompound(m *machine.Machine, c cell.Cell) error {
	if !c.IsCompound() {
		return wrongType(m, "compound", c)
	}
	return nil
}

// needList returns the dereferenced items of a list, in a slice that the caller owns.
func needList(m *machine.Machine, c cell.Cell) ([]cell.Cell, error) { return m.ListItems(c) }

// maybeList accepts a list or a partial list.
func maybeList(m *machine.Machine, c cell.Cell) error {
	if _, rest := m.SkipList(c); rest != cell.Nil && !rest.IsVar() {
		return m.TypeError("list", c)
	}
	return nil
}
