package machine

import (
	"github.com/lucas/lucas/runtime/internal/cell"
)

// A trail entry is a variable to unbind, or, with this bit set, a cell to restore from the entry below.
const assigned = 1

// bind binds an unbound variable that has no attributes.
func (m *Machine) bind(v, value cell.Cell) {
	m.heap[v.Index()] = value
	if v < m.b.heapTop {
		m.pushTrail(v)
	}
}

func (m *Machine) pushTrail(entry cell.Cell) {
	if m.tr >= m.trailLimit {
		m.growTrail()
	}
	m.trail[m.tr] = entry
	m.tr++
}

// assign overwrites a heap cell, until backtracking.
func (m *Machine) assign(index int, value cell.Cell) {
	if cell.Ref(index) < m.b.heapTop {
		m.pushTrail(m.heap[index])
		m.pushTrail(cell.Ref(index) | assigned)
	}
	m.heap[index] = value
}

func (m *Machine) untrail(to int) {
	for m.tr > to {
		m.tr--
		entry := m.trail[m.tr]
		value := entry
		if entry&assigned != 0 {
			m.tr--
			value = m.trail[m.tr]
		}
		m.heap[entry.Index()] = value
	}
}

// argRun is the arguments of two compound terms that are yet to be matched.
type argRun struct{ a, b, left int }

// Unify unifies two terms, which may be cyclic. If it fails, bindings may be left until
// backtracking or Undo. If the query is cancelled it fails, and the query ends.
func (m *Machine) Unify(a, b cell.Cell) bool {
	heap, pending := m.heap, m.pending[:0]
	var run argRun
	var merged merger
	for {
		if a, b = heap.Deref(a), heap.Deref(b); a != b {
			switch {
			case a.Tag() == cell.TagRef && (b.Tag() != cell.TagRef || a > b):
				m.bind(a, b)
			case b.Tag() == cell.TagRef:
				m.bind(b, a)
			case a.IsVar() || b.IsVar():
				m.bindAttributed(a, b)
				heap = m.heap
			case a.Tag() != b.Tag() || a.Tag() > cell.TagBox:
				return false
			case a.Tag() == cell.TagBox:
				if m.work -= len(heap.Box(a)); !heap.SameBox(a, b) {
					return false
				}
			default:
				next := argRun{a.Index(), b.Index(), 2}
				if a.Tag() == cell.TagStr {
					if heap[next.a] != heap[next.b] {
						return false
					}
					next = argRun{next.a + 1, next.b + 1, cell.Functor(heap[next.a]).Arity()}
				}
				if merged.steps += next.left; merged.steps > shortWalk {
					if known, err := merged.visit(m, a, b); err != nil {
						return m.abandon(err)
					} else if known {
						break
					}
				}
				if run.left > 0 {
					pending = append(pending, run)
				}
				run = next
			}
		}
		if run.left == 0 {
			if len(pending) == 0 {
				m.work -= min(merged.steps, shortWalk)
				if cap(pending) != cap(m.pending) {
					m.pending = pending
				}
				return true
			}
			run, pending = pending[len(pending)-1], pending[:len(pending)-1]
		}
		a, b = heap[run.a], heap[run.b]
		run = argRun{run.a + 1, run.b + 1, run.left - 1}
	}
}

// abandon has the query stop with err as soon as it can, and returns false.
func (m *Machine) abandon(err error) bool {
	m.interrupt = err
	m.AddInferences(0)
	m.retries, m.work = 0, 0
	m.signal()
	return false
}

// shortWalk is how many cells a walk over a term may visit before it looks out for repeats.
const shortWalk = 2048

// repeats notices when a walk meets the same place twice, as it will in a term with cycles or shared
// parts. It remembers only one place at a time, by Brent's method, so plain trees pay next to nothing.
type repeats struct {
	landmark [2]cell.Cell
	visits   int
	found    bool
}

func (r *repeats) notice(m *Machine, a, b cell.Cell) bool {
	place := [2]cell.Cell{a, b}
	r.found = r.found || place == r.landmark || r.visits > m.h
	if r.visits++; r.visits&(r.visits-1) == 0 {
		r.landmark = place
	}
	return r.found
}

// merger makes a walk over two terms end, and in about linear time, whatever their shape:
// once there are repeats, it keeps the classes of compound terms that are assumed to be equal.
type merger struct {
	steps   int
	repeats repeats
	parent  map[cell.Cell]cell.Cell
}

// mapEntryBytes is about what a cell costs in a Go map.
const mapEntryBytes = 40

// visit reports whether a and b are already assumed to be equal, and assumes it from now on.
func (g *merger) visit(m *Machine, a, b cell.Cell) (bool, error) {
	if err := m.Poll(len(m.Args(a))); err != nil || !g.repeats.notice(m, a, b) {
		return false, err
	}
	if g.parent == nil {
		g.parent = map[cell.Cell]cell.Cell{}
	}
	if a, b = g.find(a), g.find(b); a == b {
		return true, nil
	}
	g.parent[a] = b
	m.work -= 16
	return false, m.Afford(int64(len(g.parent)) * mapEntryBytes)
}

func (g *merger) find(c cell.Cell) cell.Cell {
	for {
		parent, ok := g.parent[c]
		if !ok {
			return c
		}
		if grandparent, ok := g.parent[parent]; ok {
			g.parent[c], parent = grandparent, grandparent
		}
		c = parent
	}
}
