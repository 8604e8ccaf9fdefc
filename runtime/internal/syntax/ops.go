// Package syntax reads and writes Prolog text (ISO 6 and 7.10).
//
// It knows nothing of how terms are stored: a [Reader] makes them through a
// [Builder] and a [Writer] looks at them through a [View]. Neither recurses,
// so the depth of a term is bounded by memory alone.
package syntax

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
)

// The priorities that the grammar fixes.
const (
	MaxPriority = 1200 // of a clause, or a term in brackets
	ArgPriority = 999  // of an argument or a list element
)

// OpType is an operator specifier.
type OpType uint8

// The specifiers of ISO 6.3.4.
const (
	XFX OpType = iota
	XFY
	YFX
	FY
	FX
	XF
	YF
)

var opTypeNames = [...]string{"xfx", "xfy", "yfx", "fy", "fx", "xf", "yf"}

// ParseOpType returns the specifier with the given name.
func ParseOpType(name string) (OpType, bool) {
	i := slices.Index(opTypeNames[:], name)
	return OpType(i), i >= 0
}

func (t OpType) String() string { return opTypeNames[t] }

// Class says where an operator stands. A name has at most one definition in
// each class.
type Class uint8

// The classes of operators.
const (
	Prefix Class = iota
	Infix
	Postfix
)

// Class returns the class of the operators of this type.
func (t OpType) Class() Class {
	switch t {
	case FY, FX:
		return Prefix
	case XF, YF:
		return Postfix
	}
	return Infix
}

// Op is the definition of an operator.
type Op struct {
	Name     string
	Priority int
	Type     OpType
}

// opDef is an Op without its name; priority 0 means that there is none.
type opDef struct {
	priority int16
	typ      OpType
}

func (d opDef) defined() bool { return d.priority > 0 }

// leftMax is the highest priority of the left operand.
func (d opDef) leftMax() int16 {
	if d.typ == YFX || d.typ == YF {
		return d.priority
	}
	return d.priority - 1
}

// rightMax is the highest priority of the right operand.
func (d opDef) rightMax() int16 {
	if d.typ == XFY || d.typ == FY {
		return d.priority
	}
	return d.priority - 1
}

// opEntry holds all the definitions of one name.
type opEntry struct {
	class [3]opDef
	// extra marks a predefined operator that the standard lacks. A standard
	// program may use such a name as a plain atom.
	extra bool
}

func (e opEntry) isOp() bool {
	return e.class[Prefix].priority|e.class[Infix].priority|e.class[Postfix].priority != 0
}

type opTable struct {
	entries map[string]opEntry
	// lengths has, for each first byte, a bit for each length (modulo 16) of
	// the names in entries. It spares most atoms the map lookup.
	lengths [256]uint16
	shared  atomic.Bool
}

// Ops is a table of operators. Goroutines may share one as long as none of
// them calls Define.
type Ops struct{ table *opTable }

var defaultOps = func() *Ops {
	ops := &Ops{&opTable{entries: map[string]opEntry{}}}
	for _, row := range []struct {
		priority        int
		typ             OpType
		standard, extra string
	}{
		{1200, XFX, ":- -->", "=>"},
		{1200, FX, ":- ?-", ""},
		{1150, FX, "", "dynamic discontiguous initialization meta_predicate module_transparent multifile public table"},
		{1105, XFY, "", "|"},
		{1100, XFY, ";", ""},
		{1050, XFY, "->", "*->"},
		{1000, XFY, ",", ""},
		{900, FY, `\+`, ""},
		{700, XFX, `= \= == \== @< @> @=< @>= =.. is =:= =\= < > =< >=`, `=@= \=@= as`},
		{600, XFY, "", ":"},
		{500, YFX, `+ - /\ \/`, ""},
		{400, YFX, "* / // rem mod div << >>", "xor"},
		{200, XFX, "**", ""},
		{200, XFY, "^", ""},
		{200, FY, `- + \`, ""},
	} {
		for name := range strings.FieldsSeq(row.standard) {
			ops.define(Op{name, row.priority, row.typ}, false)
		}
		for name := range strings.FieldsSeq(row.extra) {
			ops.define(Op{name, row.priority, row.typ}, true)
		}
	}
	return ops
}()

// NewOps returns a table of the predefined operators.
func NewOps() *Ops { return defaultOps.Clone() }

// Clone returns an independent table in constant time: the definitions are
// copied when either table is first changed.
func (o *Ops) Clone() *Ops {
	if !o.table.shared.Load() {
		o.table.shared.Store(true)
	}
	return &Ops{o.table}
}

// Define replaces the definition of op.Name in the class of op.Type; priority
// 0 removes it. The caller enforces the restrictions of op/3.
func (o *Ops) Define(op Op) { o.define(op, false) }

func (o *Ops) define(op Op, extra bool) {
	if o.table.shared.Load() {
		o.table = &opTable{entries: maps.Clone(o.table.entries), lengths: o.table.lengths}
	}
	entry := o.table.entries[op.Name]
	entry.class[op.Type.Class()] = opDef{int16(op.Priority), op.Type}
	entry.extra = extra
	if !entry.isOp() {
		delete(o.table.entries, op.Name)
		return
	}
	o.table.entries[op.Name] = entry
	if op.Name != "" {
		o.table.lengths[op.Name[0]] |= 1 << (len(op.Name) % 16)
	}
}

// Lookup returns the definition of a name in a class.
func (o *Ops) Lookup(name string, class Class) (Op, bool) {
	def := o.entry(name).class[class]
	return Op{name, int(def.priority), def.typ}, def.defined()
}

// IsOp reports whether name is an operator of any class.
func (o *Ops) IsOp(name string) bool { return o.entry(name).isOp() }

// Compare orders operators by falling priority, then by name and type.
func (op Op) Compare(other Op) int {
	return cmp.Or(other.Priority-op.Priority, strings.Compare(op.Name, other.Name), cmp.Compare(op.Type, other.Type))
}

// All returns every definition, in no order.
func (o *Ops) All() []Op {
	var all []Op
	for name, entry := range o.table.entries {
		for _, def := range entry.class {
			if def.defined() {
				all = append(all, Op{name, int(def.priority), def.typ})
			}
		}
	}
	return all
}

func (o *Ops) entry(name string) opEntry {
	if name != "" && o.table.lengths[name[0]]&(1<<(len(name)%16)) == 0 {
		return opEntry{}
	}
	return o.table.entries[name]
}

// follows reports whether name can come after an operand.
func (o *Ops) follows(name string) bool {
	entry := o.entry(name)
	return entry.class[Infix].defined() || entry.class[Postfix].defined()
}
