package prolog

import (
	"github.com/lucas/lucas/runtime/internal/cell"
	"github.com/lucas/lucas/runtime/internal/machine"
)

// portable is a term that belongs to no world, because it holds its atoms by name.
// It is immutable, and keeps nothing else alive.
type portable struct {
	cells machine.Record
	atoms []portableAtom
}

type portableAtom struct {
	index int // of an atom or a functor in cells
	name  string
}

// lastKnownAtom is the last of the atoms that are the same in every world.
var lastKnownAtom = cell.System.AtomID()

func newPortable(m *machine.Machine, c cell.Cell) (portable, error) {
	cells, err := m.Record(c)
	if err != nil {
		return portable{}, err
	}
	return portableRecord(m.World(), cells), nil
}

func portableRecord(w *machine.World, cells machine.Record) portable {
	p := portable{cells: cells}
	for i := 0; i < len(cells); i++ {
		switch c := cells[i]; {
		case c.IsHeader():
			i += c.HeaderSize()
		case c.IsAtom() && c.AtomID() > lastKnownAtom:
			p.atoms = append(p.atoms, portableAtom{i, w.Name(cell.Functor(c).Name())})
		}
	}
	return p
}

// load makes an instance of the term on any machine.
func (p portable) load(m *machine.Machine) cell.Cell {
	var room [32]cell.Cell
	cells := append(room[:0], p.cells...)
	for _, atom := range p.atoms {
		cells[atom.index] = cell.Cell(cell.NewFunctor(m.Atom(atom.name), cell.Functor(cells[atom.index]).Arity()))
	}
	return m.Load(cells)
}
