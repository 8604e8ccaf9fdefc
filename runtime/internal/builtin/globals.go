package builtin

import (
	"maps"
	"slices"

	"github.com/lucas/lucas/runtime/internal/cell"
	"github.com/lucas/lucas/runtime/internal/machine"
)

var globalBuiltins = []machine.Builtin{
	{Name: "nb_setval", Arity: 2, Doc: "nb_setval(Name, Value): keeps a copy of the value under a name, through backtracking.", Run: nbSetval},
	{Name: "b_setval", Arity: 2, Doc: "b_setval(Name, Value): gives the name a value, until backtracking or the end of the query.", Run: bSetval},
	{Name: "nb_getval", Arity: 2, Doc: "nb_getval(Name, Value): the name has that value.", Run: getval},
	{Name: "b_getval", Arity: 2, Doc: "The same as nb_getval/2.", Run: getval},
	{Name: "nb_current", Arity: 2, Doc: "As nb_getval/2, but enumerates names, and fails for one with no value.", Run: nbCurrent},
	{Name: "nb_delete", Arity: 1, Doc: "Takes a name's value away.", Run: nbDelete},
}

// global is the lasting value of a name. A query may also hold an entry for the name on its heap,
// which counts while its version is current: a value from b_setval/2, or the instance of the
// lasting one that every nb_getval/2 shares.
type global struct {
	value   *machine.Kept // nil if there is none
	version int64
	onHeap  bool // some query may hold an entry
}

type globals map[cell.Cell]global

// MarkAtoms keeps the names.
func (all *globals) MarkAtoms(mark func([]cell.Cell)) { mark(slices.Collect(maps.Keys(*all))) }

var (
	globalState = machine.NewInheritedState(func(_ *machine.World, frozen *globals) *globals {
		if frozen == nil {
			return &globals{}
		}
		return new(maps.Clone(*frozen))
	})
	globalEntries = machine.NewRoot()
	globalEntry   = cell.KnownFunctor("$global", 3) // name, version, value
)

// globalBytes is about what a name costs.
const globalBytes = 64

func needGlobal(m *machine.Machine, name cell.Cell) (globals, global, error) {
	if !name.IsAtom() {
		return nil, global{}, wrongType(m, "atom", name)
	}
	all := *globalState.Of(m.World())
	g, known := all[name]
	if !known {
		return all, g, m.World().Charge(globalBytes)
	}
	return all, g, nil
}

func heapEntry(m *machine.Machine, name cell.Cell) (cell.Cell, bool) {
	for list := m.Root(globalEntries); list.IsPair(); list = m.Arg(list, 1) {
		if entry := m.Arg(list, 0); m.Arg(entry, 0) == name {
			return entry, true
		}
	}
	return 0, false
}

func (all globals) setOnHeap(m *machine.Machine, name cell.Cell, g global, value cell.Cell) {
	g.onHeap = true
	all[name] = g
	if entry, ok := heapEntry(m, name); ok {
		m.SetArg(entry, 1, cell.Int(g.version))
		m.SetArg(entry, 2, value)
		return
	}
	entry := m.NewCompound(globalEntry, name, cell.Int(g.version), value)
	m.SetRoot(globalEntries, m.NewPair(entry, m.Root(globalEntries)))
}

func nbSetval(m *machine.Machine, args []cell.Cell) (bool, error) {
	all, g, err := needGlobal(m, args[0])
	if err != nil {
		return false, err
	}
	record, err := m.Record(args[1])
	if err != nil {
		return false, err
	}
	kept, err := m.World().Keep(record)
	if err != nil {
		return false, err
	}
	m.World().Drop(g.value)
	g.value, g.version = kept, g.version+1
	if all[args[0]] = g; !args[1].IsAtomic() {
		all.setOnHeap(m, args[0], g, m.Load(record))
	}
	return true, nil
}

func bSetval(m *machine.Machine, args []cell.Cell) (bool, error) {
	all, g, err := needGlobal(m, args[0])
	if err == nil {
		all.setOnHeap(m, args[0], g, args[1])
	}
	return err == nil, err
}

func globalValue(m *machine.Machine, name cell.Cell) (cell.Cell, bool) {
	all := *globalState.Of(m.World())
	g := all[name]
	if g.onHeap {
		if entry, ok := heapEntry(m, name); ok && m.Arg(entry, 1) == cell.Int(g.version) {
			return m.Arg(entry, 2), true
		}
	}
	if g.value == nil {
		return 0, false
	}
	value := m.Load(g.value.Record)
	if !value.IsAtomic() {
		all.setOnHeap(m, name, g, value)
	}
	return value, true
}

func getval(m *machine.Machine, args []cell.Cell) (bool, error) {
	if !args[0].IsAtom() {
		return false, wrongType(m, "atom", args[0])
	}
	value, ok := globalValue(m, args[0])
	if !ok {
		return false, m.ExistenceError("variable", args[0])
	}
	return m.Unify(args[1], value), nil
}

func nbCurrent(m *machine.Machine, args []cell.Cell) (bool, error) {
	names := []cell.Cell{args[0]}
	if args[0].IsVar() {
		names = slices.SortedFunc(maps.Keys(*globalState.Of(m.World())), m.Compare)
	}
	var found []cell.Cell
	for _, name := range names {
		if value, ok := globalValue(m, name); ok {
			found = append(found, m.NewPair(name, value))
		}
		if err := m.Poll(64); err != nil {
			return false, err
		}
	}
	return m.OneOf(m.NewPair(args[0], args[1]), found)
}

func nbDelete(m *machine.Machine, args []cell.Cell) (bool, error) {
	all, g, err := needGlobal(m, args[0])
	if err != nil {
		return false, err
	}
	m.World().Drop(g.value)
	if all[args[0]] = (global{version: g.version + 1, onHeap: g.onHeap}); !g.onHeap {
		delete(all, args[0])
		m.World().Release(globalBytes)
	}
	return true, nil
}
