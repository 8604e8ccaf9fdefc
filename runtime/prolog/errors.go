package prolog

import (
	"errors"
	"fmt"
	"strings"

	"github.com/lucas/lucas/runtime/internal/load"
	"github.com/lucas/lucas/runtime/internal/machine"
	"github.com/lucas/lucas/runtime/internal/stream"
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
	if strings.HasSuffix(e.Message, "?") {
		return at(e.Pos, e.Message+" "+e.Text)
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
