package builtin

import (
	"maps"
	"slices"

	"github.com/lucas/lucas/runtime/internal/cell"
	"github.com/lucas/lucas/runtime/internal/machine"
	"github.com/lucas/lucas/runtime/internal/syntax"
)

var operatorBuiltins = []machine.Builtin{
	{Name: "op", Arity: 3, ISO: "8.14.3", Run: defineOps,
		Doc: "Makes an atom, or each of a list, an operator of the given priority and type. Priority 0 removes it."},
	{Name: "current_op", Arity: 3, ISO: "8.14.4", Run: currentOp,
		Doc: "Enumerates the operators: priority, type and name."},
	{Name: "char_conversion", Arity: 2, ISO: "8.14.5", Run: charConversion,
		Doc: "Has the first character read as the second outside quotes, while the flag char_conversion is on."},
	{Name: "current_char_conversion", Arity: 2, ISO: "8.14.6", Run: currentCharConversion,
		Doc: "Relates a character to the one that it is read as. With the first unbound, enumerates those that are converted."},
}

// notation is the operators and character conversions of a world.
type notation struct {
	ops        *syntax.Ops
	conversion map[rune]rune
	charged    int64
}

var predefinedOps = syntax.NewOps()

var notationState = machine.NewInheritedState(func(_ *machine.World, frozen *notation) *notation {
	if frozen == nil {
		return &notation{ops: predefinedOps.Clone()}
	}
	return &notation{ops: frozen.ops.Clone(), conversion: maps.Clone(frozen.conversion)}
})

// Ops returns the world's operators, only to be read, and only until they are next changed.
func Ops(w *machine.World) *syntax.Ops {
	if n := notationState.Peek(w); n != nil {
		return n.ops
	}
	return predefinedOps
}

func conversions(w *machine.World) map[rune]rune {
	if n := notationState.Peek(w); n != nil {
		return n.conversion
	}
	return nil
}

// account charges the world for an entry that is added, and refunds one that is removed.
func (n *notation) account(w *machine.World, name string, before, after bool) error {
	const entryBytes = 96
	bytes := int64(len(name)) + entryBytes
	switch {
	case after && !before:
		if err := w.Charge(bytes); err != nil {
			return err
		}
		n.charged += bytes
	case before && !after:
		bytes = min(bytes, n.charged)
		w.Release(bytes)
		n.charged -= bytes
	}
	return nil
}

func defineOps(m *machine.Machine, args []cell.Cell) (bool, error) {
	err := DefineOps(m, args[0], args[1], args[2])
	return err == nil, err
}

// DefineOps does what op/3 does. The arguments come dereferenced.
func DefineOps(m *machine.Machine, priority, specifier, names cell.Cell) error {
	if priority.IsVar() || specifier.IsVar() {
		return m.InstantiationError()
	}
	atoms, err := operatorNames(m, names)
	if err != nil {
		return err
	}
	level, err := needInt(m, priority)
	if err != nil {
		return err
	}
	typeName, err := needAtom(m, specifier)
	if err != nil {
		return err
	}
	if level < 0 || level > syntax.MaxPriority {
		return m.DomainError("operator_priority", priority)
	}
	typ, ok := syntax.ParseOpType(typeName)
	if !ok {
		return m.DomainError("operator_specifier", specifier)
	}
	for _, atom := range atoms {
		if err := checkOperator(m, atom, int(level), typ.Class()); err != nil {
			return err
		}
	}
	n := notationState.Of(m.World())
	for _, atom := range atoms {
		name := m.Name(atom)
		_, known := n.ops.Lookup(name, typ.Class())
		if err := n.account(m.World(), name, known, level > 0); err != nil {
			return err
		}
		n.ops.Define(syntax.Op{Name: name, Priority: int(level), Type: typ})
		if err := m.Poll(8); err != nil {
			return err
		}
	}
	return nil
}

// operatorNames returns the atoms in the last argument of op/3. All modules share one table, so a
// module in front of a name is dropped.
func operatorNames(m *machine.Machine, names cell.Cell) ([]cell.Cell, error) {
	if _, names = m.StripModule(cell.User, names); names.IsAtom() {
		return []cell.Cell{names}, nil
	}
	atoms, err := needList(m, names)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(atoms, cell.Cell.IsVar) {
		return nil, m.InstantiationError()
	}
	for i := range atoms {
		if _, atoms[i] = m.StripModule(cell.User, atoms[i]); !atoms[i].IsAtom() {
			return nil, wrongType(m, "atom", atoms[i])
		}
	}
	return atoms, nil
}

// checkOperator refuses the definitions that would make text ambiguous (ISO 6.3.4.3).
func checkOperator(m *machine.Machine, atom cell.Cell, priority int, class syntax.Class) error {
	name, ops := m.Name(atom), Ops(m.World())
	_, infix := ops.Lookup(name, syntax.Infix)
	_, postfix := ops.Lookup(name, syntax.Postfix)
	switch {
	case name == ",":
		return m.PermissionError("modify", "operator", atom)
	case name == "[]", name == "{}",
		name == "|" && priority > 0 && (class != syntax.Infix || priority <= 1000),
		priority > 0 && (class == syntax.Infix && postfix || class == syntax.Postfix && infix):
		return m.PermissionError("create", "operator", atom)
	}
	return nil
}

func currentOp(m *machine.Machine, args []cell.Cell) (bool, error) {
	priority, specifier, name := args[0], args[1], args[2]
	if !priority.IsVar() && (!priority.IsSmallInt() || priority.Int() < 0 || priority.Int() > syntax.MaxPriority) {
		return false, m.DomainError("operator_priority", priority)
	}
	var typ syntax.OpType
	if !specifier.IsVar() {
		ok := specifier.IsAtom()
		if ok {
			typ, ok = syntax.ParseOpType(m.Name(specifier))
		}
		if !ok {
			return false, m.DomainError("operator_specifier", specifier)
		}
	}
	var found []syntax.Op
	switch _, name = m.StripModule(cell.User, name); {
	case name.IsVar():
		found = Ops(m.World()).All()
		if err := sortPolling(m, found, syntax.Op.Compare); err != nil {
			return false, err
		}
	case !name.IsAtom():
		return false, m.TypeError("atom", name)
	default:
		for _, class := range []syntax.Class{syntax.Prefix, syntax.Infix, syntax.Postfix} {
			if op, ok := Ops(m.World()).Lookup(m.Name(name), class); ok {
				found = append(found, op)
			}
		}
	}
	var answers []cell.Cell
	for _, op := range found {
		if (priority.IsVar() || priority == cell.Int(op.Priority)) && (specifier.IsVar() || typ == op.Type) {
			answers = append(answers, m.NewCompound(opFunctor, cell.Int(op.Priority), m.Atom(op.Type.String()), m.Atom(op.Name)))
		}
		if err := m.Poll(8 + textWork(op.Name)); err != nil {
			return false, err
		}
	}
	return m.OneOf(m.NewCompound(opFunctor, priority, specifier, name), answers)
}

var opFunctor = cell.KnownFunctor("op", 3)

func charConversion(m *machine.Machine, args []cell.Cell) (bool, error) {
	if args[0].IsVar() || args[1].IsVar() {
		return false, m.InstantiationError()
	}
	from, fromOK := args[0].Char()
	to, toOK := args[1].Char()
	if !fromOK || !toOK {
		return false, m.RepresentationError("character")
	}
	n := notationState.Of(m.World())
	_, known := n.conversion[from]
	if err := n.account(m.World(), "", known, from != to); err != nil {
		return false, err
	}
	switch {
	case from == to:
		delete(n.conversion, from)
	case n.conversion == nil:
		n.conversion = map[rune]rune{from: to}
	default:
		n.conversion[from] = to
	}
	return true, nil
}

func currentCharConversion(m *machine.Machine, args []cell.Cell) (bool, error) {
	for _, arg := range args[:2] {
		if _, ok := arg.Char(); !ok && !arg.IsVar() {
			return false, m.TypeError("character", arg)
		}
	}
	table := conversions(m.World())
	if from, ok := args[0].Char(); ok {
		if to, converted := table[from]; converted {
			return m.Unify(args[1], cell.Char(to)), nil
		}
		return m.Unify(args[1], args[0]), nil
	}
	var pairs []cell.Cell
	for _, from := range slices.Sorted(maps.Keys(table)) {
		if to := cell.Char(table[from]); args[1].IsVar() || args[1] == to {
			pairs = append(pairs, m.NewPair(cell.Char(from), to))
		}
	}
	if err := m.Poll(8 * len(table)); err != nil {
		return false, err
	}
	return m.OneOf(m.NewPair(args[0], args[1]), pairs)
}
