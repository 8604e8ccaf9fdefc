package machine

import (
	"iter"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/lucas/lucas/runtime/internal/cell"
)

// link is a clause's place in a chain.
type link struct {
	clause *Clause
	next   *link
}

// chain lists clauses in their order. An erased clause is never unlinked, since a call that began
// earlier must still find it: the chain's start moves past it, or the chain is made anew.
type chain struct {
	first, last *link
	live, dead  int32
}

func (c *chain) add(clause *Clause) {
	l := &link{clause: clause}
	switch {
	case c.first == nil:
		c.first, c.last = l, l
	case clause.order < c.first.clause.order:
		c.first, l.next = l, c.first
	default:
		c.last.next, c.last = l, l
	}
	c.live++
}

// noteErased must be called once for each of the chain's clauses that is erased.
func (c *chain) noteErased() {
	c.live, c.dead = c.live-1, c.dead+1
	if c.live == 0 {
		*c = chain{}
		return
	}
	for c.first.clause.erased != 0 {
		c.first, c.dead = c.first.next, c.dead-1
	}
	if c.dead > c.live+2 {
		c.dropErased()
	}
}

func (c *chain) dropErased() {
	if c.dead == 0 {
		return
	}
	var rebuilt chain
	for clause := range c.clauses() {
		rebuilt.add(clause)
	}
	*c = rebuilt
}

// clauses yields the clauses that are not erased.
func (c *chain) clauses() iter.Seq[*Clause] {
	return func(yield func(*Clause) bool) {
		for l := c.first; l != nil; l = l.next {
			if l.clause.erased == 0 && !yield(l.clause) {
				return
			}
		}
	}
}

// path leads to an argument, or, unless inner is whole, to an argument of that argument.
type path struct{ arg, inner int }

const whole = -1

// key returns what is found at the path, or zero if that is a variable.
func (p path) key(h cell.Heap, args []cell.Cell) cell.Cell {
	arg := h.Deref(args[p.arg])
	key := h.Key(arg)
	if inner := h.Args(arg); p.inner != whole && p.inner < len(inner) {
		innerKey := h.Key(h.Deref(inner[p.inner]))
		if innerKey == 0 {
			return 0
		}
		return (key*0x9E3779B97F4A7C15 + innerKey) | 1
	}
	return key
}

// index finds clauses by what they have at one path.
type index struct {
	path
	keyed keyTable
	open  chain // the clauses that have a variable there
}

// indexEntryBytes is about what a clause costs in each index.
const indexEntryBytes = 64

func (x *index) add(c *Clause) {
	if key := x.key(c.cells, c.args()); key == 0 {
		x.open.add(c)
	} else {
		x.keyed.insert(key).add(c)
	}
}

func (x *index) noteErased(c *Clause) {
	if key := x.key(c.cells, c.args()); key == 0 {
		x.open.noteErased()
	} else {
		x.keyed.noteErased(key)
	}
}

// store is the clauses that one world added to a predicate, and those of earlier layers that it took away.
type store struct {
	all        chain
	hidden     map[*Clause]uint64 // the generation at which each was erased
	indexes    atomic.Pointer[[]*index]
	building   sync.Mutex
	indexBytes int64
	deadBytes  int64 // of the large erased clauses that its chains may still hold
}

// largeClause is the number of bytes from which a clause must not wait, once erased, until a chain
// has as many dead links as live ones.
const largeClause = 1 << 10

// noteLargeErased makes the chains anew when that costs less than the bytes that it may free.
func (s *store) noteLargeErased(bytes int64) {
	if s.deadBytes += bytes; s.deadBytes < 64<<10+int64(s.all.live)*largeClause/4 {
		return
	}
	s.deadBytes = 0
	s.all.dropErased()
	for _, x := range s.indexList() {
		x.open.dropErased()
		for i := range x.keyed.entries {
			x.keyed.entries[i].dropErased()
		}
	}
}

func (s *store) weight() int { return int(s.all.live) + len(s.hidden) }

func (s *store) indexList() []*index {
	if list := s.indexes.Load(); list != nil {
		return *list
	}
	return nil
}

func (s *store) findIndex(at path) *index {
	for _, x := range s.indexList() {
		if x.path == at {
			return x
		}
	}
	return nil
}

// maxIndexes bounds what queries can make a store in a shared image grow by.
const maxIndexes = 16

// buildIndex returns a new index on the path, or nil if there is no room for one.
// An index on a frozen store is published to every goroutine, and charged to none.
func (s *store) buildIndex(m *Machine, at path, frozen bool) (*index, error) {
	bytes := int64(s.all.live) * indexEntryBytes
	if len(s.indexList()) >= maxIndexes || !frozen && bytes > m.world.Available() {
		return nil, nil
	}
	if frozen && s.all.live > pollEvery {
		return s.buildIndexApart(m, at)
	}
	x, err := s.publishIndex(at, m.Poll)
	if x != nil && !frozen {
		s.indexBytes += bytes
		m.world.overdraw(bytes)
	}
	return x, err
}

// buildIndexApart builds a large shared index in a goroutine of its own. Otherwise queries whose
// deadlines are shorter than the work would each start it, and none would finish.
func (s *store) buildIndexApart(m *Machine, at path) (*index, error) {
	built := make(chan *index, 1)
	go func() {
		x, _ := s.publishIndex(at, func(int) error { return nil })
		built <- x
	}()
	select {
	case x := <-built:
		return x, nil
	case <-m.done:
		return nil, m.cancelled()
	}
}

func (s *store) publishIndex(at path, poll func(int) error) (*index, error) {
	s.building.Lock()
	defer s.building.Unlock()
	if x := s.findIndex(at); x != nil {
		return x, nil
	}
	x, added := &index{path: at}, 0
	for c := range s.all.clauses() {
		if err := poll(16); err != nil {
			return nil, err
		}
		x.add(c)
		// If the keys so far all differ, the table gets its full size now (BenchmarkAddMillionFacts).
		const sample = 1 << 12
		if added++; added == sample && x.keyed.used == sample {
			x.keyed.resize(1 << bits.Len(uint(s.all.live)/3*4+4))
		}
	}
	s.indexes.Store(new(append(slices.Clip(s.indexList()), x)))
	return x, nil
}

func mergeStores(lower, upper *store) *store {
	merged := &store{hidden: map[*Clause]uint64{}}
	for _, hidden := range []map[*Clause]uint64{lower.hidden, upper.hidden} {
		for c, generation := range hidden {
			merged.hidden[c] = generation
		}
	}
	// The upper layer's clauses come before or after all of the lower's.
	for c := range upper.all.clauses() {
		if c.order < 0 {
			merged.all.add(c)
		}
	}
	for c := range lower.all.clauses() {
		if _, gone := upper.hidden[c]; gone {
			delete(merged.hidden, c)
		} else {
			merged.all.add(c)
		}
	}
	for c := range upper.all.clauses() {
		if c.order > 0 {
			merged.all.add(c)
		}
	}
	return merged
}
