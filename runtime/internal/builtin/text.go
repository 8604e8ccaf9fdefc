package builtin

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/lucas/lucas/runtime/internal/arith"
	"github.com/lucas/lucas/runtime/internal/cell"
	"github.com/lucas/lucas/runtime/internal/machine"
	"github.com/lucas/lucas/runtime/internal/syntax"
)

// Conversions between terms and Go strings. The terms come dereferenced.

// A textMaker is newAtom, newChars, newCodes or newString.
type textMaker func(m *machine.Machine, text string) (cell.Cell, error)

// A textReader is needText or one of its stricter kin.
type textReader func(m *machine.Machine, c cell.Cell) (string, error)

// textWork is the cost, for Poll, of copying or searching a text.
func textWork(text string) int { return 1 + len(text)/32 }

// needText returns any text: an atom, a number, or a list of characters or of codes.
// [] is the empty text.
func needText(m *machine.Machine, c cell.Cell) (string, error) {
	switch {
	case c == cell.Nil:
		return "", nil
	case c.IsAtomic():
		return atomicText(m, c)
	}
	spelled, err := spell(m, c, itemsOf(m, c))
	switch {
	case err != nil || spelled.complete():
		return spelled.text, err
	case spelled.open():
		return "", m.InstantiationError()
	}
	return "", m.TypeError("text", c)
}

// atomicText returns an atom or a number as write/1 writes it.
func atomicText(m *machine.Machine, c cell.Cell) (string, error) {
	switch {
	case c.IsAtom():
		return m.Name(c), nil
	case c.IsSmallInt():
		return strconv.FormatInt(c.Int(), 10), nil
	case m.IsFloat(c):
		return string(syntax.AppendFloat(nil, m.Number(c).Float64())), nil
	}
	digits, err := arith.AppendInteger(m, nil, m.Number(c).BigInt(), 10)
	return string(digits), m.ArithError(err)
}

// parseNumber reads a text as number_chars/2 does, and reports false if it is not a number.
func parseNumber(m *machine.Machine, text string) (cell.Cell, bool, error) {
	budget := func(bytes int) error { return cmp.Or(m.Afford(int64(bytes)), m.Poll(pieceLength)) }
	n, err := syntax.ParseNumber(text, syntax.ReadOptions{Strict: m.ISO(), Budget: budget})
	if _, malformed := errors.AsType[*syntax.Error](err); malformed {
		return 0, false, m.Poll(len(text))
	}
	switch {
	case err != nil:
		return 0, false, m.ArithError(err)
	case n.Kind == syntax.Float:
		return m.NewFloat(n.Float), true, nil
	case n.Kind == syntax.BigInt:
		return m.NewBig(n.Big), true, nil
	}
	return m.NewInt(n.Int), true, nil
}

// textItems says what a list that stands for a text is made of.
type textItems uint8

const (
	charItems textItems = iota
	codeItems
)

func (kind textItems) item(r rune) cell.Cell {
	if kind == codeItems {
		return cell.Int(r)
	}
	return cell.Char(r)
}

func (kind textItems) character(item cell.Cell) (rune, bool) {
	if kind == codeItems {
		return codeOf(item)
	}
	return item.Char()
}

// itemsOf judges a list by its first item.
func itemsOf(m *machine.Machine, list cell.Cell) textItems {
	if list.IsPair() && m.Arg(list, 0).IsSmallInt() {
		return codeItems
	}
	return charItems
}

// spelling is what came of reading a term as a list of characters or codes.
type spelling struct {
	text    string
	rest    cell.Cell // what follows the pairs, as from SkipList
	stray   cell.Cell // the first item that is bound to something else, or zero
	unbound bool      // whether an item is a variable
}

func (s spelling) complete() bool { return s.stray == 0 && !s.unbound && s.rest == cell.Nil }

// open reports whether the term is not a text yet, but could become one.
func (s spelling) open() bool {
	return s.stray == 0 && (s.rest.IsVar() || s.unbound && s.rest == cell.Nil)
}

// spell reads a list of characters or codes. Its error comes from a limit.
func spell(m *machine.Machine, list cell.Cell, kind textItems) (spelling, error) {
	length, rest := m.SkipList(list)
	s := spelling{rest: rest}
	var text strings.Builder
	text.Grow(length)
	for ; length > 0 && s.stray == 0; length, list = length-1, m.Arg(list, 1) {
		item := m.Arg(list, 0)
		switch r, ok := kind.character(item); {
		case ok:
			text.WriteRune(r)
		case item.IsVar():
			s.unbound = true
		default:
			s.stray = item
		}
		if err := m.Poll(1); err != nil {
			return s, err
		}
	}
	s.text = text.String()
	return s, nil
}

func newAtom(m *machine.Machine, text string) (cell.Cell, error) {
	if err := m.Afford(int64(len(text))); err != nil {
		return 0, err
	}
	return m.Atom(text), m.Poll(textWork(text))
}

func newChars(m *machine.Machine, text string) (cell.Cell, error) {
	return newTextList(m, text, charItems, cell.Nil)
}

func newCodes(m *machine.Machine, text string) (cell.Cell, error) {
	return newTextList(m, text, codeItems, cell.Nil)
}

// newString makes what the text would read as between double quotes.
func newString(m *machine.Machine, text string) (cell.Cell, error) {
	switch m.World().Flags.DoubleQuotes {
	case machine.QuotesCodes:
		return newCodes(m, text)
	case machine.QuotesAtom:
		return newAtom(m, text)
	}
	return newChars(m, text)
}

// newTextList makes a list of characters or codes that ends in tail.
func newTextList(m *machine.Machine, text string, kind textItems, tail cell.Cell) (cell.Cell, error) {
	length, err := countChars(m, text)
	if err != nil {
		return 0, err
	}
	list, err := newVarList(m, length, tail)
	if err != nil {
		return 0, err
	}
	pair := list
	for _, r := range text {
		m.FillArg(pair, 0, kind.item(r))
		pair = m.Args(pair)[1]
		if err := m.Poll(1); err != nil {
			return 0, err
		}
	}
	return list, nil
}

// pieceLength is how many bytes or items are dealt with between two polls.
const pieceLength = 1 << 16

// newVarList is NewVarList within the limits on memory and time.
func newVarList(m *machine.Machine, length int, tail cell.Cell) (cell.Cell, error) {
	err := m.Reserve(2 * length)
	for ; length > 0 && err == nil; length -= pieceLength {
		tail = m.NewVarList(min(length, pieceLength), tail)
		err = m.Poll(min(length, pieceLength))
	}
	return tail, err
}

func countChars(m *machine.Machine, text string) (count int, err error) {
	for text != "" && err == nil {
		end := min(len(text), pieceLength)
		for end < len(text) && !utf8.RuneStart(text[end]) {
			end++
		}
		count, text, err = count+utf8.RuneCountInString(text[:end]), text[end:], m.Poll(end/8)
	}
	return count, err
}

// unifyText unifies a term with the text, in the form that build gives it.
func unifyText(m *machine.Machine, term cell.Cell, text string, build textMaker) (bool, error) {
	made, err := build(m, text)
	return err == nil && m.Unify(term, made), err
}
