package builtin

import (
	"cmp"
	"errors"
	"io"
	"math/big"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/lucas/lucas/runtime/internal/arith"
	"github.com/lucas/lucas/runtime/internal/cell"
	"github.com/lucas/lucas/runtime/internal/machine"
	"github.com/lucas/lucas/runtime/internal/syntax"
)

// This file joins package syntax to a machine's cells.

// ReadOptions returns the world's operators and flags as they are now, and the machine's limits.
// Give a reader fresh ones after running any goal.
func ReadOptions(m *machine.Machine) syntax.ReadOptions {
	w := m.World()
	options := syntax.ReadOptions{
		Ops:    Ops(w),
		Strict: w.Flags.ISO,
		Budget: func(bytes int) error { return withinLimits(m, bytes) },
	}
	switch w.Flags.DoubleQuotes {
	case machine.QuotesChars:
		options.DoubleQuotes = syntax.Chars
	case machine.QuotesCodes:
		options.DoubleQuotes = syntax.Codes
	case machine.QuotesAtom:
		options.DoubleQuotes = syntax.AtomText
	}
	if w.Flags.CharConversion {
		options.Conversion = conversions(w)
	}
	return options
}

// withinLimits is the syntax.Budget of a machine.
func withinLimits(m *machine.Machine, bytes int) error {
	return cmp.Or(m.Afford(int64(bytes)), m.Poll(pieceLength))
}

// NewReader returns a reader of text that makes its terms on the machine's heap.
func NewReader(m *machine.Machine, text string) *syntax.Reader[cell.Cell] {
	return syntax.NewReader(text, CellBuilder{m}, ReadOptions(m))
}

var (
	syntaxErrorFunctor = cell.KnownFunctor("syntax_error", 1)
	sourceFunctor      = cell.KnownFunctor("source", 4)
)

// ThrowSyntax turns a *syntax.Error into the exception
// error(syntax_error(Code), source(Name, Line, Column, Cause)), and returns any other error as it is.
func ThrowSyntax(m *machine.Machine, name string, err error) error {
	fault, ok := errors.AsType[*syntax.Error](err)
	if !ok {
		return err
	}
	return m.Throw(m.NewCompound(cell.Error,
		m.NewCompound(syntaxErrorFunctor, m.Atom(string(fault.Code))),
		m.NewCompound(sourceFunctor, m.Atom(name), cell.Int(fault.Line), cell.Int(fault.Column), m.Atom(fault.Cause))))
}

// CellBuilder is the syntax.Builder of a machine. A reader that is given a pointer to one can be
// moved from machine to machine.
type CellBuilder struct{ M *machine.Machine }

// Atom makes an atom.
func (b CellBuilder) Atom(name string) (cell.Cell, error) {
	if len(name) > pieceLength {
		return newAtom(b.M, name)
	}
	return b.M.Atom(name), nil
}

// Var makes a variable.
func (b CellBuilder) Var(string) (cell.Cell, error) { return b.M.NewVar(), nil }

// Int makes an integer.
func (b CellBuilder) Int(n int64) (cell.Cell, error) { return b.M.NewInt(n), nil }

// BigInt makes a large integer.
func (b CellBuilder) BigInt(n *big.Int) (cell.Cell, error) {
	return b.M.NewBig(n), b.M.Poll(len(n.Bits()))
}

// Float makes a float.
func (b CellBuilder) Float(f float64) (cell.Cell, error) { return b.M.NewFloat(f), nil }

// Compound makes a compound term.
func (b CellBuilder) Compound(name string, args []cell.Cell) (cell.Cell, error) {
	if len(args) > cell.MaxArity {
		return 0, b.M.RepresentationError("max_arity")
	}
	atom, err := b.Atom(name)
	if err = cmp.Or(err, b.M.Reserve(1+len(args))); err != nil {
		return 0, err
	}
	return b.M.NewCompound(cell.NewFunctor(atom, len(args)), args...), b.M.Poll(len(args))
}

// List makes a list.
func (b CellBuilder) List(items []cell.Cell, tail cell.Cell) (cell.Cell, error) {
	if err := b.M.Reserve(2 * len(items)); err != nil {
		return 0, err
	}
	return b.M.NewPartialList(items, tail), b.M.Poll(len(items))
}

// WriteOptions says how a cell is written. The operators are the world's unless Ops is set, and the
// budget is the machine's.
type WriteOptions struct {
	syntax.WriteOptions
	// Names gives dereferenced variables their names. Others are written as _G1 and so on.
	Names map[cell.Cell]string

	portray func(cell.Cell) (bool, error)
}

// The options of write/1 and of writeq/1.
var (
	Plain  = WriteOptions{WriteOptions: syntax.WriteOptions{NumberVars: true}}
	Quoted = WriteOptions{WriteOptions: syntax.WriteOptions{NumberVars: true, Quoted: true}}
)

// WriteTerm sends the text of a term to sink, in pieces. A cyclic term is written as
// @(Skeleton, Substitutions), unless MaxDepth bounds it.
func WriteTerm(m *machine.Machine, sink io.Writer, term cell.Cell, options WriteOptions) error {
	if options.Ops == nil {
		options.Ops = Ops(m.World())
	}
	w := cellWriters.Get().(*cellWriter)
	defer cellWriters.Put(w)
	m.Spend(32) // for a term too small to consult the budget
	if plain := (plainData{m, options.Ops, w.plainText[:0]}); options.suitsPlainData() && plain.add(m.Deref(term)) {
		_, err := sink.Write(plain.text)
		return err
	}
	var cuts map[cell.Cell]int
	if term = m.Deref(term); term.IsCompound() && options.MaxDepth <= 0 {
		var err error
		if term, cuts, err = cutCycles(m, term); err != nil {
			return err
		}
	}
	w.m, w.names, w.cuts, w.Portray = m, options.Names, cuts, options.portray
	options.Budget = w.budget
	err := w.Write(sink, &w.cellView, term, options.WriteOptions)
	w.cellView, w.Portray = cellView{}, nil
	return err
}

// TermText returns the whole text of a term, within the memory limit.
func TermText(m *machine.Machine, term cell.Cell, options WriteOptions) (string, error) {
	sink := affordableText{m: m}
	err := WriteTerm(m, &sink, term, options)
	return sink.text.String(), err
}

type affordableText struct {
	m    *machine.Machine
	text strings.Builder
}

func (a *affordableText) Write(piece []byte) (int, error) {
	if err := cmp.Or(a.m.Afford(2*int64(a.text.Len()+len(piece))), a.m.Poll(len(piece))); err != nil {
		return 0, err
	}
	return a.text.Write(piece)
}

// ClippedText returns the text of a term for a message: at most limit bytes of it, and then "...".
// It also works on a machine that has been cancelled or is out of memory.
func ClippedText(m *machine.Machine, term cell.Cell, options WriteOptions, limit int) string {
	sink := clippedText{room: limit}
	err := WriteTerm(m, &sink, term, options)
	if err != nil && len(sink.text) == 0 {
		// The search for cycles was stopped, and a bound on the depth needs none.
		options.MaxDepth = 10
		err = WriteTerm(m, &sink, term, options)
	}
	if err != nil {
		return string(sink.text) + "..."
	}
	return string(sink.text)
}

type clippedText struct {
	text []byte
	room int
}

func (c *clippedText) Write(piece []byte) (n int, err error) {
	if n = len(piece); n > c.room {
		n, err = c.room, io.ErrShortWrite
		for n > 0 && !utf8.RuneStart(piece[n]) {
			n--
		}
	}
	c.text, c.room = append(c.text, piece[:n]...), c.room-n
	return n, err
}

// cellWriter is pooled, so that writing allocates nothing, even in a new world.
type cellWriter struct {
	syntax.Writer[cell.Cell]
	cellView
	budget    syntax.Budget
	plainText [2*maxPlainText + 32]byte
}

var cellWriters = sync.Pool{New: func() any {
	w := new(cellWriter)
	w.budget = func(bytes int) error { return withinLimits(w.m, bytes) }
	return w
}}

// cellView is the syntax.View of a machine.
type cellView struct {
	m     *machine.Machine
	names map[cell.Cell]string
	cuts  map[cell.Cell]int // compound terms that are shown as variables: see cutCycles
}

func (v *cellView) Inspect(c cell.Cell) (cell.Cell, syntax.Kind, string, int) {
	switch c = v.m.Deref(c); {
	case c.IsAtom():
		return c, syntax.Atom, v.m.Name(c), 0
	case c.IsVar(), v.cuts != nil && v.cuts[c] > 0:
		return c, syntax.Var, "", 0
	case c.IsPair():
		return c, syntax.Cons, "", 0
	case c.IsCompound():
		f := v.m.Functor(c)
		return c, syntax.Compound, v.m.Name(f.Name()), f.Arity()
	case c.IsSmallInt():
		return c, syntax.Int, "", 0
	case v.m.IsFloat(c):
		return c, syntax.Float, "", 0
	}
	return c, syntax.BigInt, "", 0
}

func (v *cellView) Arg(c cell.Cell, i int) cell.Cell { return v.m.Arg(c, i) }

func (v *cellView) Cons(c cell.Cell) (head, tail cell.Cell) { return v.m.Arg(c, 0), v.m.Arg(c, 1) }

func (v *cellView) Int(c cell.Cell) int64 {
	if c.IsSmallInt() {
		return c.Int()
	}
	return int64(v.m.Number(c).Sign())
}

func (v *cellView) Float(c cell.Cell) float64 { return v.m.Number(c).Float64() }

func (v *cellView) AppendText(dst []byte, c cell.Cell) ([]byte, error) {
	if name, ok := v.names[c]; ok {
		return append(dst, name...), nil
	}
	switch {
	case c.IsVar():
		return strconv.AppendInt(append(dst, "_G"...), int64(v.m.VarNumber(c)), 10), nil
	case c.IsCompound():
		return strconv.AppendInt(append(dst, "_S"...), int64(v.cuts[c]), 10), nil
	}
	dst, err := arith.AppendInteger(v.m, dst, v.m.Number(c).BigInt(), 10)
	if err != nil {
		return nil, v.m.ArithError(err)
	}
	return dst, nil
}
