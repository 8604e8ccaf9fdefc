package machine

import (
	"github.com/lucas/lucas/runtime/internal/cell"
)

// bags holds the answers of the calls of findall/3 that are under way, innermost last.
// Each is laid out as the list that it will become, so closing it is one linear copy.
type bags struct {
	open  []bag
	spare cell.Heap // the room of a small bag that was closed
}

type bag struct {
	cells   cell.Heap
	tail    int // the cell that ends the list so far
	charged int64
}

const bagOverhead = 64

// OpenBag starts to collect answers. An exception drops the bags that were opened inside its catch/3.
func (m *Machine) OpenBag() {
	m.bags.open = append(m.bags.open, bag{cells: append(m.bags.spare[:0], cell.Nil), charged: bagOverhead})
	m.bags.spare = nil
	m.world.overdraw(bagOverhead)
}

// openBags returns the number of bags that are open.
func (m *Machine) openBags() int { return len(m.bags.open) }

// AddToBag adds a copy of the term to the innermost bag.
func (m *Machine) AddToBag(term cell.Cell) (err error) {
	b := &m.bags.open[len(m.bags.open)-1]
	pair := len(b.cells)
	if term = m.Deref(term); term.Tag() == cell.TagStr && m.isFlat(term) {
		b.cells = append(b.cells, cell.Pointer(cell.TagStr, pair+2), cell.Nil, m.heap[term.Index()])
		for _, arg := range m.Args(term) {
			b.cells = append(b.cells, m.Deref(arg))
		}
	} else if term.IsPointer() {
		b.cells, _, err = m.appendCopy(append(b.cells, term, cell.Nil), pair, true)
	} else {
		b.cells = append(b.cells, term, cell.Nil)
	}
	b.cells[b.tail], b.tail = cell.Pointer(cell.TagList, pair), pair+1
	if bytes := int64(cap(b.cells)) * cell.Size; bytes > b.charged && err == nil {
		if err = m.world.Charge(bytes - b.charged); err == nil {
			b.charged = bytes
		}
	}
	return err
}

// CloseBag drops the innermost bag, and returns its answers as a list that ends in tail.
// Its error may have the running builtin called again, as that of ReserveFirst does.
func (m *Machine) CloseBag(tail cell.Cell) (cell.Cell, error) {
	last := len(m.bags.open) - 1
	b := m.bags.open[last]
	list := tail
	if b.tail != 0 {
		if err := m.ReserveFirst(len(b.cells)); err != nil {
			return 0, err
		}
		base := m.h
		list = m.Load(b.cells)
		m.heap[base+b.tail] = tail
	}
	m.bags.truncate(m.world, last)
	return list, nil
}

func (bs *bags) truncate(w *World, n int) {
	for i := n; i < len(bs.open); i++ {
		w.Release(bs.open[i].charged)
		if cells := bs.open[i].cells; cap(cells) <= 1<<13 && cap(cells) > cap(bs.spare) {
			bs.spare = cells
		}
		bs.open[i] = bag{}
	}
	bs.open = bs.open[:min(n, len(bs.open))]
}
