package machine

import (
	"slices"

	"github.com/lucas/lucas/runtime/internal/cell"
	"github.com/lucas/lucas/runtime/internal/compile"
)

// cursor runs over the clauses that a predicate had at one generation: the logical update view.
type cursor struct {
	next       *link   // the next clause, if they all come from one chain
	others     []*link // further chains to merge with that one
	layers     []*store
	generation uint64
}

// fewClauses is as many clauses as are quicker to look through than to look up.
const fewClauses = 4

// lookUp finds the only clause that can match, or that none does, where one probe of an index
// decides. That is the usual call of a table of facts, and needs no cursor (BenchmarkPrograms/policy).
func (p *Proc) lookUp(heap cell.Heap, args []cell.Cell) (only *Clause, decided bool) {
	s := p.own
	if len(p.frozen) > 0 {
		return nil, false
	}
	if s.all.live == 1 {
		return s.all.first.clause, true
	}
	for _, x := range s.indexList() {
		if x.inner != whole || x.open.live > 0 || int(s.all.live) > 2*x.keyed.used {
			continue
		}
		key := heap.Deref(args[x.arg])
		if key.IsPointer() {
			if key = heap.Key(key); key == 0 {
				continue
			}
		}
		if p.probe.Load() == nil && len(args) <= compile.Slack/4 {
			p.probe.Store(x)
		}
		if found := x.keyed.find(key); found.live == 0 {
			return nil, true
		} else if found.live == 1 {
			return found.first.clause, true
		}
	}
	return nil, false
}

// open starts a cursor over the clauses whose heads may unify with the arguments, or over all of
// them if args is nil. Call skip before take.
func (c *cursor) open(m *Machine, p *Proc, args []cell.Cell) error {
	c.generation = m.world.generation
	if p.own == nil {
		return nil
	}
	if len(p.frozen) > 0 {
		hides := len(p.own.hidden) > 0
		for _, s := range p.frozen {
			hides = hides || len(s.hidden) > 0
			if err := c.addCandidates(m, s, args, true); err != nil {
				return err
			}
		}
		if hides {
			c.layers = append(slices.Clip(p.frozen), p.own)
		}
	}
	return c.addCandidates(m, p.own, args, !m.world.owns(p))
}

// addCandidates adds the shortest chains that the store's indexes give for the arguments.
// It tries the bound arguments from the left, and then theirs, and indexes each as it comes to it.
func (c *cursor) addCandidates(m *Machine, s *store, args []cell.Cell, frozen bool) error {
	keyed, open := s.all, chain{}
	const maxInner = 3
	for inner := whole; inner < maxInner && keyed.live+open.live > fewClauses; inner++ {
		for i := 0; i < len(args) && keyed.live+open.live > fewClauses; i++ {
			at := path{i, inner}
			if inner != whole && inner >= len(m.Args(m.Deref(args[i]))) {
				continue
			}
			key := at.key(m.heap, args)
			if key == 0 {
				continue
			}
			x := s.findIndex(at)
			if x == nil {
				// A further index is worth its memory only where the search would be long.
				if keyed.live+open.live <= 2*fewClauses {
					continue
				}
				var err error
				if x, err = s.buildIndex(m, at, frozen); err != nil {
					return err
				} else if x == nil {
					continue
				}
			}
			if found := x.keyed.find(key); found.live+x.open.live < keyed.live+open.live {
				keyed, open = found, x.open
			}
		}
	}
	c.addChain(keyed.first)
	c.addChain(open.first)
	return nil
}

func (c *cursor) addChain(l *link) {
	if c.next == nil {
		c.next = l
	} else if l != nil {
		c.others = append(c.others, l)
	}
}

func (c *cursor) sees(clause *Clause) bool {
	if uint64(max(clause.order, -clause.order)) > c.generation || clause.erased != 0 && clause.erased <= c.generation {
		return false
	}
	for _, s := range c.layers {
		if erased, ok := s.hidden[clause]; ok && erased <= c.generation {
			return false
		}
	}
	return true
}

// skip moves to the next clause that may match the arguments, and reports whether there is one.
func (c *cursor) skip(m *Machine, args []cell.Cell) bool {
	for {
		if len(c.others) > 0 {
			c.bringFirstForward()
		}
		if c.next == nil {
			return false
		}
		if clause := c.next.clause; c.sees(clause) && clause.mayMatch(m.heap, args) {
			return true
		} else if clause.order > int64(c.generation) {
			c.next = nil // all that follow in this chain are newer still
		} else {
			c.next = c.next.next
		}
		m.work--
	}
}

func (c *cursor) bringFirstForward() {
	if c.next == nil {
		last := len(c.others) - 1
		c.next, c.others = c.others[last], c.others[:last]
	}
	for i, other := range c.others {
		if other.clause.order < c.next.clause.order {
			c.next, c.others[i] = other, c.next
		}
	}
}

// take returns the clause that skip found.
func (c *cursor) take() *Clause {
	clause := c.next.clause
	c.next = c.next.next
	return clause
}
