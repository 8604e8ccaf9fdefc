package machine

import (
	"slices"
	"sync/atomic"

	"github.com/lucas/lucas/runtime/internal/cell"
	"github.com/lucas/lucas/runtime/internal/compile"
)

// Position is where a clause was read. All the clauses of a file should share one File.
type Position = compile.Position

// Clause is a stored clause.
type Clause struct {
	cells    Record // a fact, or Head :- Body
	order    int64  // the generation that added it, negated if it went to the front
	erased   uint64 // the generation that erased it, or zero
	code     atomic.Pointer[compile.Code]
	file     *string
	line     int32
	arity    uint16
	firstArg uint8 // where the head's arguments are in cells
	kind     clauseKind
}

type clauseKind uint8

const (
	flatFact clauseKind = iota // its arguments are all atoms and unboxed numbers
	fact                       // any other fact
	rule                       // compiled when first run

	sharesSubterms = 4 // with another kind: compiling would unfold it
)

// Position returns where the clause was read, or "" and zero.
func (c *Clause) Position() (file string, line int) {
	if c.file == nil {
		return "", 0
	}
	return *c.file, int(c.line)
}

// Record returns the clause as a fact or as Head :- Body. The caller must not change it.
func (c *Clause) Record() Record { return c.cells }

// IsRule reports whether the clause has a body.
func (c *Clause) IsRule() bool { return c.kind&rule != 0 }

func (c *Clause) args() []cell.Cell { return c.cells[c.firstArg:][:c.arity] }

// mayMatch compares the tops of the head's arguments with those of a goal.
func (c *Clause) mayMatch(heap cell.Heap, args []cell.Cell) bool {
	for i, own := range c.args()[:len(args)] {
		if own.IsVar() {
			continue
		}
		if arg := heap.Deref(args[i]); !arg.IsVar() {
			if own.IsPointer() {
				own, arg = c.cells.Key(own), heap.Key(arg)
			}
			if own != arg {
				return false
			}
		}
	}
	return true
}

// bytes is about what the clause costs. A rule pays for its code in advance.
func (c *Clause) bytes() int64 {
	if c.IsRule() {
		return codeBytes(c.cells)
	}
	return int64(len(c.cells))*cell.Size + 96
}

func codeBytes(clause Record) int64 { return int64(len(clause))*(cell.Size+24) + 320 }

// AddMode says how AddClause adds a clause.
type AddMode uint8

// The ways to add a clause.
const (
	AssertZ AddMode = iota // at the end of a dynamic predicate, which it makes if there is none
	AssertA                // likewise, at the front
	Consult                // at the end of the module's own predicate, static or not
)

// SplitClause returns the predicate that a clause term is for, its head, and its body. The body is
// qualified if it belongs to another module than the head. It raises ISO's errors for a bad head.
func (m *Machine) SplitClause(module, term cell.Cell) (key Key, head, body cell.Cell, err error) {
	module, head = m.StripModule(module, term)
	key.Module, body = module, cell.True
	if m.Functor(head) == cell.Neck {
		body = m.Arg(head, 1)
		key.Module, head = m.StripModule(module, m.Arg(head, 0))
		if key.Module != module && body != cell.True {
			body = m.NewCompound(cell.Colon, module, body)
		}
	}
	key.Functor, err = m.GoalFunctor(head, 0)
	return key, head, body, err
}

// GoalFunctor returns the functor of a dereferenced goal that gets extra more arguments.
func (m *Machine) GoalFunctor(goal cell.Cell, extra int) (cell.Functor, error) {
	f := m.Functor(goal)
	switch {
	case goal.IsVar() || f == cell.Colon && m.Arg(goal, 0).IsVar():
		return 0, m.InstantiationError()
	case f == 0:
		return 0, m.TypeError("callable", goal)
	case f == cell.Colon:
		return 0, m.TypeError("module", m.Arg(goal, 0))
	case f.Arity()+extra > compile.MaxProcArity:
		return 0, m.RepresentationError("max_procedure_arity")
	}
	return cell.NewFunctor(f.Name(), f.Arity()+extra), nil
}

// CheckDefinable returns a permission error if the key names an ISO builtin or a predicate that
// the host wrote in Go. Any other predicate of the library can be replaced in a module.
func (m *Machine) CheckDefinable(key Key) error {
	if key.Module == cell.System {
		return nil
	}
	if p := m.world.Lookup(key); p != nil && (p.Is(Locked) || p.Key == key && p.IsForeign()) {
		return m.PermissionError("modify", "static_procedure", m.NewKeyIndicator(p.Key))
	}
	if key.Functor.Arity() > compile.MaxProcArity {
		return m.RepresentationError("max_procedure_arity")
	}
	return nil
}

// Dynamic returns the dynamic predicate that asserting to the key changes, and makes it if there is none.
func (m *Machine) Dynamic(key Key) (*Proc, error) {
	w := m.world
	if p := m.findGoal(key); p != nil && p.Key == key && p.Is(Dynamic) && w.owns(p) {
		return p, nil
	}
	if err := m.CheckDefinable(key); err != nil {
		return nil, err
	}
	p := w.Own(key)
	if _, imported := w.ImportedFrom(key); p == nil && imported {
		p = w.Lookup(key)
	}
	if p != nil {
		if !p.Is(Dynamic) && (p.count > 0 || p.IsForeign() || p.Module == cell.System) {
			return nil, m.PermissionError("modify", "static_procedure", m.NewKeyIndicator(p.Key))
		}
		key = p.Key
	}
	w.Declare(key, Dynamic)
	return w.mutable(key), nil
}

// AddClause stores a clause, Module:Term, with ISO's errors for assertz/1, and returns its predicate.
func (m *Machine) AddClause(module, term cell.Cell, mode AddMode, at Position) (Key, error) {
	key, head, body, err := m.SplitClause(module, term)
	if err != nil {
		return key, err
	}
	c, err := m.newClause(head, body)
	if err != nil {
		return key, err
	}
	c.file, c.line = at.File, at.Line
	w := m.world
	p := m.findGoal(key)
	if mode != Consult {
		p, err = m.Dynamic(key)
	} else if p == nil || p.Key != key || !w.owns(p) {
		if err = m.CheckDefinable(key); err == nil {
			p = w.mutable(key)
		}
	}
	if err != nil {
		return key, err
	}
	if p.Module != key.Module && c.IsRule() {
		return m.AddClause(key.Module, m.NewCompound(cell.Neck, m.NewCompound(cell.Colon, p.Module, head), body), mode, at)
	}
	return p.Key, w.addClause(p, c, mode == AssertA)
}

func (m *Machine) newClause(head, body cell.Cell) (_ *Clause, err error) {
	term, kind := head, flatFact
	if body != cell.True || m.Functor(head) == cell.Neck { // as a fact, that would read as a rule
		if body, err = m.convertBody(body); err != nil {
			return nil, err
		}
		term, kind = m.NewCompound(cell.Neck, head, body), rule
	}
	cells, shared, err := m.copyOut(term, false)
	if err != nil {
		return nil, err
	}
	if shared {
		if finite, err := m.Acyclic(term); err != nil {
			return nil, err
		} else if !finite {
			return nil, m.RepresentationError("acyclic_term")
		}
	}
	if kind == flatFact && slices.ContainsFunc(cells[1:], cell.Cell.IsPointer) {
		kind = fact
	}
	c := allocClause(len(cells))
	if c.kind = kind; shared {
		c.kind |= sharesSubterms
	}
	copy(c.cells, cells)
	if head = cells[0]; c.IsRule() {
		head = cells[2]
	}
	if head.IsCompound() {
		c.arity, c.firstArg = uint16(len(cells.Args(head))), uint8(head.ArgIndex(0))
	}
	return c, nil
}

// allocClause puts a small clause and its cells in one allocation (BenchmarkPrograms/database).
func allocClause(cells int) *Clause {
	switch {
	case cells <= 4:
		both := new(struct {
			Clause
			room [4]cell.Cell
		})
		both.cells = both.room[:cells]
		return &both.Clause
	case cells <= 6:
		both := new(struct {
			Clause
			room [6]cell.Cell
		})
		both.cells = both.room[:cells]
		return &both.Clause
	}
	return &Clause{cells: make(Record, cells)}
}

func (w *World) addClause(p *Proc, c *Clause, atFront bool) error {
	indexes := p.own.indexList()
	indexBytes := int64(len(indexes)) * indexEntryBytes
	if err := w.Charge(c.bytes() + indexBytes); err != nil {
		return err
	}
	if c.kind == rule {
		for module, f := range compile.Callees(p.source(c)) {
			w.slot(Key{module, f})
		}
	}
	w.changed(p)
	if c.order = int64(w.generation); atFront {
		c.order = -c.order
	}
	p.own.all.add(c)
	for _, x := range indexes {
		x.add(c)
	}
	p.own.indexBytes += indexBytes
	if p.count++; !p.Is(Dynamic) {
		w.invalidate(p)
	}
	return nil
}

func (p *Proc) source(c *Clause) compile.Clause {
	return compile.Clause{Cells: c.cells, Module: p.Module, At: Position{File: c.file, Line: c.line}}
}

// Erase removes a clause of the predicate, static or not, and reports whether it was still there.
// Calls that began earlier still see it.
func (w *World) Erase(p *Proc, c *Clause) bool {
	if c.erased != 0 {
		return false
	}
	if !w.owns(p) || p.retired {
		if current := w.Own(p.Key); current == nil || current.lineage != p.lineage {
			return false
		}
		p = w.mutable(p.Key)
	}
	s := p.own
	if uint64(max(c.order, -c.order)) <= w.image.generation {
		if _, gone := s.hidden[c]; gone {
			return false
		}
		if s.hidden == nil {
			s.hidden = map[*Clause]uint64{}
		}
		w.changed(p)
		s.hidden[c] = w.generation
		w.overdraw(mapEntryBytes)
	} else {
		w.changed(p)
		c.erased = w.generation
		s.all.noteErased()
		for _, x := range s.indexList() {
			x.noteErased(c)
			s.indexBytes -= indexEntryBytes
			w.Release(indexEntryBytes)
		}
		if w.discard(c); c.bytes() > largeClause {
			s.noteLargeErased(c.bytes())
		}
	}
	if p.count--; !p.Is(Dynamic) {
		w.invalidate(p)
	}
	return true
}

// discard gives back the memory of a clause that no new call can reach.
func (w *World) discard(c *Clause) {
	w.Release(c.bytes())
	w.addDebt(c.bytes())
	if code := c.code.Load(); code != nil && code != uncompilable {
		w.retire(&code.Instrs[0])
	}
}
