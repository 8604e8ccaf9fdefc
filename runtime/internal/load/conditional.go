package load

import (
	"github.com/lucas/lucas/runtime/internal/cell"
)

// condition is an :- if whose :- endif has not come yet.
type condition struct {
	at      Position
	loading bool // the current branch is the chosen one
	settled bool // no later branch can be chosen
	inElse  bool
}

var (
	ifDirective    = cell.KnownFunctor("if", 1)
	elifDirective  = cell.KnownFunctor("elif", 1)
	elseDirective  = cell.KnownFunctor("else", 0)
	endifDirective = cell.KnownFunctor("endif", 0)
)

func (src *source) skipping() bool {
	return len(src.conditions) > 0 && !src.conditions[len(src.conditions)-1].loading
}

// conditional obeys a term if it is a directive of conditional compilation.
func (l *loader) conditional(term cell.Cell) (handled bool, err error) {
	if l.m.Functor(term) != directiveFunctor {
		return false, nil
	}
	src, goal := l.source, l.m.Arg(term, 0)
	f := l.m.Functor(goal)
	switch f {
	case ifDirective:
		src.conditions = append(src.conditions, condition{at: src.at, settled: src.skipping()})
	case elifDirective, elseDirective, endifDirective:
		if len(src.conditions) == 0 {
			return true, unbalanced(src.at, ":- "+l.m.Name(f.Name())+" has no :- if before it")
		}
	default:
		return false, nil
	}
	last := len(src.conditions) - 1
	c := &src.conditions[last]
	switch {
	case f == endifDirective:
		src.conditions = src.conditions[:last]
	case c.inElse:
		return true, unbalanced(src.at, ":- "+l.m.Name(f.Name())+" comes after :- else")
	case f == elseDirective:
		c.loading, c.inElse = !c.settled, true
	case c.settled:
		c.loading = false
	default:
		c.loading, err = l.m.Prove(l.module, l.m.Arg(goal, 0))
		c.settled = c.loading
		l.refreshSyntax()
	}
	return true, err
}

func (l *loader) endConditions() error {
	if open := l.source.conditions; len(open) > 0 {
		return l.fail(unbalanced(open[len(open)-1].at, ":- if has no :- endif"))
	}
	return nil
}

func unbalanced(at Position, message string) error {
	at.Column = 1
	return &SyntaxError{Pos: at, Code: "unbalanced_condition", Message: message}
}
