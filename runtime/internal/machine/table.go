package machine

import (
	"errors"
	"maps"
	"slices"
	"unsafe"

	"github.com/lucas/lucas/runtime/internal/cell"
)

// Tabling is SLG resolution with local scheduling. The first call of a variant runs its clauses to
// exhaustion; a call that meets an incomplete table is suspended, and resumed with each answer.
// Tables that depend on each other complete together, and only then does an answer leave them.
// So neither a cut nor the caller can stop an evaluation half way, and an error drops it whole.

// table holds the answers of one variant of a goal: values for the goal's variables.
type table struct {
	goal     string // the cells of Module:Goal
	answers  *tuples
	distinct tupleSet // the answers; or, if some arguments are aggregated, the values of the others
	latest   []int    // for each of those, its place in answers
	replaced []bool   // for each answer, whether a better one has come
	charged  int64

	// These count while it is incomplete.
	index     int // in tables.incomplete, or -1
	consumers []*consumer
	queued    bool

	component *component
}

// consumer is a suspended call of a table.
type consumer struct {
	*continuation
	seen  int    // answers that it has been resumed with
	owner *table // an evaluation that it is part of
}

// component is tables that completed together.
type component struct {
	tables  []*table
	sources sources
	readers map[*component]struct{}
}

// sources is what answers were computed from.
type sources struct {
	procs      map[Key]struct{}
	components map[*component]struct{}
}

// evaluation is the first call of a table, while it runs.
type evaluation struct {
	*table
	low      int      // the oldest incomplete table that it depends on
	queue    []*table // tables whose consumers have answers to see
	older    []*table // likewise, but an earlier evaluation must see to them
	consumer int      // the next consumer of the queue's first table
	bags     int
	sources
}

// tables is a world's tabling state.
type tables struct {
	byGoal     map[string]*table
	incomplete []*table
	running    []*evaluation
	readers    map[Key]map[*component]struct{}
	changed    map[Key]struct{} // changes wait for the outermost evaluation to end
	allChanged bool
}

// tableBytes is about what a table costs before it has answers.
const tableBytes = 400

var (
	tabledGoal   = cell.KnownFunctor("$tabled", 2)
	generateGoal = cell.KnownFunctor("$table_generate", 4)
)

// SetTabled makes a predicate tabled. Modes is [] or what lib/tabling.pl wants for aggregation.
func (w *World) SetTabled(key Key, modes Record) {
	w.Declare(key, Tabled)
	w.mutable(key).modes = modes
	w.AbolishTables()
}

// callTabled hands a call of a tabled predicate to the library.
func (m *Machine) callTabled(p *Proc) error {
	goal := m.NewCompound(cell.Colon, p.Module, m.NewCompound(p.Functor, m.slots(p.Functor.Arity())...))
	return m.enter(Key{cell.System, tabledGoal}, []cell.Cell{goal, m.Load(p.modes)})
}

// CallUntabled makes the running builtin go on with the clauses of a tabled goal: return its results.
func (m *Machine) CallUntabled(goal cell.Cell) (bool, error) {
	module, goal := m.StripModule(cell.User, goal)
	p := m.Lookup(Key{module, m.Functor(goal)})
	if p == nil || !p.Is(Tabled) {
		return m.TailCall(module, goal)
	}
	slots, err := m.reuseFrame(p.Functor.Arity())
	if err != nil {
		return false, err
	}
	copy(slots, m.Args(goal))
	if o := m.world.observer; o != nil && isObservable(p) {
		m.p = o.untabledEntry(p)
		return true, nil
	}
	if p.untabled.Load() == nil {
		p.untabled.CompareAndSwap(nil, m.clauseEntry(p))
	}
	m.p = p.untabled.Load()
	return true, nil
}

// CallTable is the builtin '$table_call'(Module:Goal, Variables, Modes). Variables is a term whose
// arguments are the goal's variables, those that Modes aggregates last.
func CallTable(m *Machine, args []cell.Cell) (bool, error) {
	w := m.world
	if w.tables == nil {
		w.tables = &tables{byGoal: map[string]*table{}, readers: map[Key]map[*component]struct{}{}, changed: map[Key]struct{}{}}
	}
	ts := w.tables
	variant, err := m.tuple(m.Args(args[0]))
	if err != nil {
		return false, err
	}
	goal := unsafe.Slice((*byte)(unsafe.Pointer(&variant[0])), len(variant)*cell.Size)
	if t := ts.byGoal[string(goal)]; t != nil && t.index >= 0 {
		return false, m.await(t, args)
	} else if t != nil {
		ts.noteComponent(t.component)
		if t.answers.len() == 1 {
			return m.unifyTuple(m.Args(args[1]), t.answers.at(0)), nil
		}
		return m.redo(&resumption{next: t.reader(), table: t})
	}
	t := &table{goal: string(goal), index: len(ts.incomplete)}
	if t.answers = &t.distinct.tuples; args[2] != cell.Nil {
		t.answers = new(tuples)
	}
	if err := t.charge(w, tableBytes+int64(len(goal))); err != nil {
		return false, err
	}
	ts.byGoal[t.goal], ts.incomplete = t, append(ts.incomplete, t)
	return m.evaluate(&evaluation{table: t, low: t.index, bags: m.openBags()})
}

func (t *table) charge(w *World, bytes int64) error {
	err := w.Charge(bytes)
	if err == nil {
		t.charged += bytes
	}
	return err
}

// reader enumerates a complete table.
func (t *table) reader() Redo {
	next := t.skipReplaced(0)
	return func(m *Machine, args []cell.Cell) (ok, more bool, _ error) {
		if next < t.answers.len() {
			ok = m.unifyTuple(m.Args(args[1]), t.answers.at(next))
			next = t.skipReplaced(next + 1)
		}
		return ok, next < t.answers.len(), nil
	}
}

func (t *table) skipReplaced(i int) int {
	for i < len(t.replaced) && t.replaced[i] {
		i++
	}
	return i
}

// evaluate runs a new table's clauses, then its consumers, each of which ends by failing back here.
func (m *Machine) evaluate(ev *evaluation) (bool, error) {
	w, ts := m.world, m.world.tables
	ts.running = append(ts.running, ev)
	started, ended := false, false
	r := &resumption{table: ev.table}
	r.stop = func() {
		if !ended {
			ts.abandon(w, ev)
		}
	}
	r.next = func(m *Machine, args []cell.Cell) (ok, more bool, err error) {
		if !started {
			started = true
			ok, err = m.TailCall(cell.System, m.NewCompound(generateGoal, args[0], args[1], args[2], cell.Int(ev.index)))
			return ok, true, err
		}
		if c, answer := ev.nextWork(); c != nil {
			receiver, err := m.reinstate(c.continuation)
			return err == nil && m.unifyTuple(m.Args(receiver), answer), true, err
		}
		ended = true
		if ts.end(w, ev); ev.index >= 0 {
			return false, false, m.await(ev.table, args)
		}
		r.next = ev.reader()
		return r.next(m, args)
	}
	return m.redo(r)
}

// await suspends the running call until the incomplete table has answers for it.
func (m *Machine) await(t *table, args []cell.Cell) error {
	ev := m.world.tables.top()
	k, err := m.suspend(args[1])
	if errors.Is(err, errUnsuspendable) || m.openBags() != ev.bags {
		_, goal := m.StripModule(cell.User, args[0])
		return m.PermissionError("negate", "incomplete_table", goal)
	}
	if err == nil {
		err = t.charge(m.world, k.bytes())
	}
	if err != nil {
		return err
	}
	ev.low = min(ev.low, t.index)
	t.consumers = append(t.consumers, &consumer{continuation: k, owner: ev.table})
	ev.enqueue(t)
	return nil
}

func (ts *tables) top() *evaluation { return ts.running[len(ts.running)-1] }

func (ev *evaluation) enqueue(t *table) {
	if !t.queued && len(t.consumers) > 0 && t.answers.len() > 0 {
		t.queued, ev.queue = true, append(ev.queue, t)
	}
}

// nextWork returns a consumer and an answer that it has not seen, or nil if the evaluation has
// no more to do: because there is none, or because it cannot complete before an older one does.
func (ev *evaluation) nextWork() (*consumer, Record) {
	for ; len(ev.queue) > 0 && ev.low == ev.index; ev.queue, ev.consumer = ev.queue[1:], 0 {
		t := ev.queue[0]
		if t.index < ev.index {
			ev.older = append(ev.older, t)
			continue
		}
		if ev.consumer == 0 {
			t.queued, ev.consumer = false, 1
		}
		for ; ev.consumer <= len(t.consumers); ev.consumer++ {
			c := t.consumers[ev.consumer-1]
			if c.seen = t.skipReplaced(c.seen); c.seen < t.answers.len() && c.owner.index >= 0 {
				c.seen++
				return c, t.answers.at(c.seen - 1)
			}
		}
	}
	return nil, nil
}

// AddAnswer adds the arguments of a term as an answer to the incomplete table with the given
// index. If the table aggregates, keys has the arguments that it does not, and the answer replaces
// any other with those.
func (m *Machine) AddAnswer(index int, keys, answer cell.Cell) error {
	ts := m.world.tables
	t := ts.incomplete[index]
	before := t.bytes()
	tuple, err := m.tuple(m.Args(keys))
	if err != nil {
		return err
	}
	i, isNew := t.distinct.insert(tuple)
	if t.answers != &t.distinct.tuples {
		if tuple, err = m.tuple(m.Args(answer)); err != nil {
			t.latest = append(t.latest, make([]int, t.distinct.len()-len(t.latest))...)
			return err
		}
		if isNew {
			t.latest = append(t.latest, 0)
		} else {
			t.replaced[t.latest[i]] = true
		}
		t.latest[i], t.replaced = t.answers.len(), append(t.replaced, false)
		t.answers.add(tuple)
	} else if !isNew {
		return nil
	}
	ts.top().enqueue(t)
	return t.charge(m.world, t.bytes()-before)
}

func (t *table) bytes() int64 {
	bytes := t.distinct.bytes() + int64(len(t.distinct.places))*4
	if t.answers != &t.distinct.tuples {
		bytes += t.answers.bytes() + int64(cap(t.latest))*8
	}
	return bytes
}

// BestAnswer unifies the arguments of a term with the answer that an incomplete, aggregating table
// has for the keys, if it has one.
func (m *Machine) BestAnswer(index int, keys, answer cell.Cell) (bool, error) {
	t := m.world.tables.incomplete[index]
	tuple, err := m.tuple(m.Args(keys))
	if err != nil {
		return false, err
	}
	i := t.distinct.find(tuple)
	return i >= 0 && m.unifyTuple(m.Args(answer), t.answers.at(t.latest[i])), nil
}

// end completes the tables of an evaluation, or leaves them to the one that they depend on.
func (ts *tables) end(w *World, ev *evaluation) {
	ts.running = ts.running[:len(ts.running)-1]
	if ev.low < ev.index {
		parent := ts.top()
		parent.low = min(parent.low, ev.low)
		parent.inherit(ev)
		return
	}
	done := &component{tables: slices.Clone(ts.incomplete[ev.index:]), sources: ev.sources}
	ts.incomplete = slices.Delete(ts.incomplete, ev.index, len(ts.incomplete))
	for _, t := range done.tables {
		freed := int64(len(t.distinct.places)) * 4
		for _, c := range t.consumers {
			freed += c.bytes()
		}
		t.charged -= freed
		w.Release(freed)
		t.index, t.consumers, t.component, t.distinct.places = -1, nil, done, nil
	}
	for key := range done.sources.procs {
		ts.readers[key] = with(ts.readers[key], done)
	}
	for source := range done.sources.components {
		source.readers = with(source.readers, done)
	}
	ts.noteComponent(done)
	ts.applyChanges(w)
}

// inherit takes over the work and the sources of an evaluation that has ended inside this one.
func (ev *evaluation) inherit(inner *evaluation) {
	if len(ev.queue) == 0 {
		ev.queue = inner.queue
	} else {
		ev.queue = append(ev.queue, inner.queue...)
	}
	ev.queue = append(ev.queue, inner.older...)
	ev.procs, ev.components = union(ev.procs, inner.procs), union(ev.components, inner.components)
}

func with[K comparable](set map[K]struct{}, member K) map[K]struct{} {
	if set == nil {
		set = map[K]struct{}{}
	}
	set[member] = struct{}{}
	return set
}

// union may change and return either set.
func union[K comparable](a, b map[K]struct{}) map[K]struct{} {
	if len(a) < len(b) {
		a, b = b, a
	}
	maps.Copy(a, b)
	return a
}

// abandon drops the tables of an evaluation that an error has ended.
func (ts *tables) abandon(w *World, ev *evaluation) {
	from := ev.index
	for _, t := range ts.incomplete[from:] {
		ts.drop(w, t)
	}
	ts.incomplete = slices.Delete(ts.incomplete, from, len(ts.incomplete))
	if ts.running = ts.running[:len(ts.running)-1]; len(ts.running) > 0 {
		ev.queue = slices.DeleteFunc(ev.queue, func(t *table) bool { return t.index < 0 })
		ts.top().inherit(ev)
	}
	ts.applyChanges(w)
}

func (ts *tables) drop(w *World, t *table) {
	delete(ts.byGoal, t.goal)
	w.Release(t.charged)
	w.addDebt(t.charged / 4)
	t.index, t.consumers, t.charged = -1, nil, 0
}
