package machine

import (
	"slices"

	"github.com/lucas/lucas/runtime/internal/cell"
)

// tuples is a list of tuples of terms. Each is a record whose first cells are its terms.
type tuples struct {
	cells cell.Heap
	ends  []uint32
}

func (t *tuples) len() int { return len(t.ends) }

func (t *tuples) at(i int) Record {
	if i == 0 {
		return t.cells[:t.ends[0]]
	}
	return t.cells[t.ends[i-1]:t.ends[i]]
}

func (t *tuples) add(tuple Record) {
	t.cells = append(t.cells, tuple...)
	t.ends = append(t.ends, uint32(len(t.cells)))
}

func (t *tuples) bytes() int64 { return int64(cap(t.cells))*cell.Size + int64(cap(t.ends))*4 }

// tupleSet finds tuples up to the names of their variables, which records of variants do not differ in.
type tupleSet struct {
	tuples
	places []uint32 // hashed; each is a tuple's index plus one, or zero
}

func (s *tupleSet) place(tuple Record) *uint32 {
	hash := keyMixer
	for _, c := range tuple {
		hash = (hash ^ c) * 0x9E3779B97F4A7C15
		hash ^= hash >> 32
	}
	for i := int(hash >> 33); ; i++ {
		place := &s.places[i&(len(s.places)-1)]
		if *place == 0 || slices.Equal(s.at(int(*place-1)), tuple) {
			return place
		}
	}
}

// find returns the index of the tuple, or -1.
func (s *tupleSet) find(tuple Record) int {
	if len(s.places) == 0 {
		return -1
	}
	return int(*s.place(tuple)) - 1
}

// insert returns the index of the tuple, and whether it is new.
func (s *tupleSet) insert(tuple Record) (int, bool) {
	if 2*s.len() >= len(s.places) {
		s.places = make([]uint32, max(4*len(s.places), 2))
		for i := range s.len() {
			*s.place(s.at(i)) = uint32(i + 1)
		}
	}
	place := s.place(tuple)
	if *place != 0 {
		return int(*place - 1), false
	}
	s.add(tuple)
	*place = uint32(s.len())
	return s.len() - 1, true
}

// tuple records terms, in the machine's scratch room, so that variants give the same cells.
func (m *Machine) tuple(terms []cell.Cell) (_ Record, err error) {
	m.copied = m.copied[:0]
	flat := true
	for _, term := range terms {
		term = m.Deref(term)
		m.copied, flat = append(m.copied, term), flat && !term.IsPointer()
	}
	if flat {
		return m.copied, nil
	}
	for _, term := range terms {
		if finite, err := m.Acyclic(term); err != nil {
			return nil, err
		} else if !finite {
			return nil, m.TypeError("acyclic_term", term)
		}
	}
	if m.copied, err = m.translate(m.copied, 0, copying{attributes: true, unfold: true}); err != nil {
		return nil, err
	}
	for i := 0; i < len(m.copied) && m.world.attributed; i++ {
		if c := m.copied[i]; c.IsHeader() {
			i += c.HeaderSize()
		} else if c.Tag() == cell.TagAttr {
			return nil, m.TypeError("free_of_attvar", m.NewList(terms))
		}
	}
	return m.copied, nil
}

// loadTuple makes a new instance of a tuple of n terms.
func (m *Machine) loadTuple(tuple Record, n int) []cell.Cell {
	if len(tuple) == n && !slices.ContainsFunc(tuple, cell.Cell.IsPointer) {
		return tuple
	}
	base := m.alloc(len(tuple))
	tuple.Relocate(m.heap[base:], base)
	m.work -= len(tuple) / 4
	return m.heap[base : base+n]
}

func (m *Machine) unifyTuple(terms []cell.Cell, tuple Record) bool {
	for i, value := range m.loadTuple(tuple, len(terms)) {
		if !m.Unify(terms[i], value) {
			return false
		}
	}
	return true
}
