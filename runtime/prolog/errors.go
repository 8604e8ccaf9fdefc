package prolog

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lucas/lucas/runtime/internal/builtin"
	"github.com/lucas/lucas/runtime/internal/cell"
	"github.com/lucas/lucas/runtime/internal/load"
	"github.com/lucas/lucas/runtime/internal/machine"
	"github.com/lucas/lucas/runtime/internal/stream"
	"github.com/lucas/lucas/runtime/internal/syntax"
	"github.com/lucas/lucas/runtime/term"
)

var (
	// ErrNoSolutions says that a query that was asked for one answer has none.
	ErrNoSolutions = errors.New("no solutions")
	// ErrClosed says that a [Solutions] was used after Close.
	ErrClosed = errors.New("closed")
	// ErrInferenceLimit ends a query that passes [WithMaxInferences]. catch/3 does not see it.
	ErrInferenceLimit = machine.ErrInferences
	// ErrOutputLimit ends a query that passes [WithMaxOutput]. catch/3 does not see it.
	ErrOutputLimit = stream.ErrOutputLimit
)

// Position is a place in Prolog text. It is a plain value, with zero for what is not known.
type Position struct {
	File         string
	Line, Column int // from 1; a column is a character
}

// String returns FILE:LINE:COL, without the parts that are not known.
func (p Position) String() string { return load.Position(p).String() }

// Warning is something suspect in a program that loads all the same. It is a plain value.
type Warning struct {
	Pos Position
	// Kind is "singleton", "discontiguous", "directive" (one that failed), "redefined", "override",
	// "unsupported" or "undefined". Later releases may add kinds.
	Kind    string
	Message string
}

// String returns "FILE:LINE:COL: warning: message".
func (w Warning) String() string { return at(w.Pos, "warning: "+w.Message) }

func publicWarning(w load.Warning) Warning { return Warning{Position(w.Pos), w.Kind, w.Message} }

func at(p Position, text string) string {
	if p == (Position{}) {
		return text
	}
	return p.String() + ": " + text
}

// SyntaxError says why a program or a query cannot be read. Goroutines may share one.
type SyntaxError struct {
	Pos     Position
	Message string
	// Excerpt is two lines: the source line, clipped if it is long, and a caret under the place.
	Excerpt string
}

func (e *SyntaxError) Error() string { return at(e.Pos, e.Message) }

// Exception is a Prolog exception that nothing caught. Goroutines may share one.
// A Go predicate throws a term by returning an Exception with only Term set.
type Exception struct {
	// Term is what was thrown, or nil if that is cyclic or too large to copy.
	Term term.Term
	// Text is the term as writeq/1 writes it, clipped if it is long.
	Text string
	// Formal is the text of F if the term is error(F, _), and otherwise of the whole term.
	// It is clipped only beyond a megabyte.
	Formal string
	// Message is a sentence for a person.
	Message string
	// Predicate is the one that raised the exception, as in "atom_length/2", if that is known.
	Predicate string
	// Pos is the clause or directive in which it arose, if that is known.
	Pos Position
	// Callers are that clause and the nearest ones that had yet to finish, innermost first.
	// A clause whose last call was under way is no longer among them.
	Callers []Frame

	cause error
}

// Frame is a clause that was running when an exception arose. It is a plain value.
type Frame struct {
	Predicate string // as in "move/4"
	Pos       Position
	Count     int // of nested calls in a row that ran this clause; counting stops at a few million
}

func (e *Exception) Error() string {
	if e.Message == "" {
		return fmt.Sprint("exception: ", e.Term)
	}
	if strings.HasSuffix(e.Message, e.Text) {
		return at(e.Pos, e.Message)
	}
	return at(e.Pos, e.Message+": "+e.Text)
}

// Unwrap returns the Go error that was thrown as this exception, if any.
func (e *Exception) Unwrap() error { return e.cause }

// HaltError is how halt/0 and halt/1 end a query. They never end the process.
// Goroutines may share one.
type HaltError struct {
	Code int
}

func (e *HaltError) Error() string { return fmt.Sprintf("halt(%d)", e.Code) }

// publicError describes an error on a fresh machine, as the query's may be closed or full.
// The context cuts short only the copying of a very large term.
func (s *session) publicError(ctx context.Context, err error) error {
	w := &s.world
	if used, _ := w.Memory(); w.Available() < roomToDescribe {
		defer func(limit int64) { w.MemoryLimit = limit }(w.MemoryLimit)
		w.MemoryLimit = used + roomToDescribe
	}
	m := w.NewMachine(ctx)
	defer func() { _ = m.Close() }() // it has run nothing
	return publicError(m, err)
}

const roomToDescribe = 1 << 20

var resourceError = cell.KnownFunctor("resource_error", 1)

// publicError turns an error of the engine into one of this package. It leaves any other as it is,
// so that what the host wrapped stays wrapped.
func publicError(m *machine.Machine, err error) error {
	switch e := err.(type) {
	case *machine.Exception:
		return newException(m, e)
	case *machine.Halt:
		return &HaltError{e.Code}
	case *load.SyntaxError:
		return &SyntaxError{Position(e.Pos), e.Message, e.Excerpt}
	}
	if err == machine.ErrMemory {
		return publicError(m, m.Error(m.NewCompound(resourceError, m.Atom("memory"))))
	}
	return err
}

func newException(m *machine.Machine, raised *machine.Exception) *Exception {
	ball := m.Load(raised.Ball)
	d := decoder{m: m, names: namer{m: m, roots: []cell.Cell{ball}}}
	e := &Exception{Message: load.Explain(m, raised), cause: raised.Cause}
	if t, err := d.termOrNil(ball); err == nil {
		e.Term = t
	}
	formal, raiser := ball, raised.Raiser
	if m.Functor(ball) == cell.Error {
		formal = m.Arg(ball, 0)
		if named := indicated(m, m.Arg(ball, 1)); named != 0 {
			raiser = named
		}
	}
	e.Text, e.Formal = d.names.clip(ball, 400), d.names.clip(formal, 1<<20)
	if s := sessionState.Peek(m.World()); s != nil && e.cause == nil {
		e.cause = (*s).thrown.find(m, ball)
	}
	for _, c := range raised.Stack {
		e.Callers = append(e.Callers, Frame{indicator(m, c.Key), Position{File: c.File, Line: c.Line}, c.Frames})
	}
	if i := slices.IndexFunc(e.Callers, func(f Frame) bool { return f.Pos.Line > 0 }); i >= 0 {
		e.Pos = e.Callers[i].Pos
	}
	switch {
	case raiser != 0 && raiser != throwGoal:
		e.Predicate = indicator(m, machine.Key{Module: cell.User, Functor: raiser})
	case len(e.Callers) > 0:
		e.Predicate = e.Callers[0].Predicate
	}
	return e
}

var (
	throwGoal   = cell.KnownFunctor("throw", 1)
	contextTerm = cell.KnownFunctor("context", 2)
)

// indicated returns the predicate that an error's context names, or zero.
func indicated(m *machine.Machine, c cell.Cell) cell.Functor {
	if m.Functor(c) == contextTerm {
		c = m.Arg(c, 0)
	}
	if m.Functor(c) != cell.Slash {
		return 0
	}
	name, arity := m.Arg(c, 0), m.Arg(c, 1)
	if !name.IsAtom() || !arity.IsSmallInt() || arity.Int() < 0 || arity.Int() > cell.MaxArity {
		return 0
	}
	return cell.NewFunctor(name, int(arity.Int()))
}

func indicator(m *machine.Machine, key machine.Key) string {
	text := fmt.Sprintf("%s/%d", builtin.ClippedText(m, key.Functor.Name(), builtin.Quoted, 400), key.Functor.Arity())
	if key.Module == cell.User || key.Module == cell.System {
		return text
	}
	return syntax.QuoteAtom(m.Name(key.Module)) + ":" + text
}
