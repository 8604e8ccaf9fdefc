package prolog

import (
	"errors"
	"reflect"

	"github.com/lucas/lucas/runtime/internal/cell"
	"github.com/lucas/lucas/runtime/term"
)

// Answer is a solution as a top level shows it. Scan into a pointer to one, or make it the type of
// a [Query]. It is a plain value, which outlives its query.
type Answer struct {
	// Bindings are in the order in which the query names its variables. Names that start with _
	// are left out, and so are unbound variables, except that two that are the same give X = Y.
	Bindings []Binding
	// Constraints are the goals that wait on the answer's variables, such as dif(X, a).
	Constraints []Binding
	// More is false if there is certainly no further answer.
	More bool
}

// Binding is the value of a variable, or a constraint. It is a plain value. Unbound variables in
// it have the names that the query gave them, or else _A, _B and so on.
type Binding struct {
	// Name is the variable's, and empty for a constraint.
	Name string
	// Value is nil if the term is cyclic, too large to copy within the memory limit, or
	// shortened by [WithShortAnswers].
	Value term.Term
	// Text is what writeq/1 writes, with the database's operators.
	Text string
}

// String returns "Name = Text", or for a constraint its text.
func (b Binding) String() string {
	if b.Name == "" {
		return b.Text
	}
	return b.Name + " = " + b.Text
}

var copyWithGoals = cell.KnownFunctor("copy_term", 3)

// describe stores the solution in an Answer.
func (s solution) describe(answer *Answer) error {
	if !s.m.World().MayHaveAttributes() {
		return s.describeWith(nil, answer)
	}
	// Listing constraints runs Prolog code, which the query's own machine cannot do between answers.
	record, err := s.m.Record(s.m.NewList(s.values))
	if err != nil {
		return err
	}
	m, err := s.m.Sub()
	if err != nil {
		return err
	}
	defer func() { _ = m.Close() }() // it holds nothing but a copy
	copied, goals := m.NewVar(), m.NewVar()
	m.Start(cell.System, m.NewCompound(copyWithGoals, m.Load(record), copied, goals), m.NewPair(copied, goals))
	if ok, err := m.Next(); err != nil {
		return err
	} else if !ok {
		return errors.New("prolog: attribute_goals//1 failed to list the answer's constraints")
	}
	constraints, err := m.ListItems(m.Arg(m.Held(), 1))
	if err == nil {
		s.m = m
		s.values, err = m.ListItems(m.Arg(m.Held(), 0))
	}
	if err != nil {
		return err
	}
	return s.describeWith(constraints, answer)
}

func (s solution) describeWith(constraints []cell.Cell, answer *Answer) error {
	*answer = Answer{More: s.more}
	d := decoder{m: s.m, names: s.namer()}
	d.names.constraints = constraints
	for i, name := range s.names {
		if isHidden(name) {
			continue
		}
		b, err := d.binding(name, s.values[i])
		if err != nil {
			return err
		}
		if own, unbound := b.Value.(term.Var); !unbound || string(own) != name {
			answer.Bindings = append(answer.Bindings, b)
		}
	}
	for _, goal := range constraints {
		b, err := d.binding("", goal)
		if err != nil {
			return err
		}
		answer.Constraints = append(answer.Constraints, b)
	}
	return nil
}

func (d *decoder) binding(name string, c cell.Cell) (b Binding, err error) {
	if text, clipped := d.names.clipAnswer(c); clipped {
		return Binding{Name: name, Text: text}, nil
	}
	b.Name = name
	if b.Value, err = d.termOrNil(c); err == nil {
		b.Text, err = d.names.write(c)
	}
	return b, err
}

// termOrNil returns nil for a term that has no Go value.
func (d *decoder) termOrNil(c cell.Cell) (t term.Term, err error) {
	err = d.decode(c, reflect.ValueOf(&t).Elem())
	if errors.Is(err, errCyclic) || errors.Is(err, errTooLarge) {
		return nil, nil
	}
	return t, err
}
