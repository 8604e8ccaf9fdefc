package machine

import (
	"cmp"
	"math"
	"strings"

	"github.com/lucas/lucas/runtime/internal/arith"
	"github.com/lucas/lucas/runtime/internal/cell"
)

// ranks orders the kinds of term by tag: variables, numbers, atoms, compound terms.
var ranks = [8]int8{
	cell.TagRef: 0, cell.TagAttr: 0, cell.TagBox: 1, cell.TagInt: 1, cell.TagFloat: 1,
	cell.TagAtom: 2, cell.TagStr: 3, cell.TagList: 3,
}

// Compare returns -1, 0 or 1 as a is before, identical to or after b in the standard order.
// The terms may be cyclic. If the query is cancelled the result means nothing, and the query ends.
func (m *Machine) Compare(a, b cell.Cell) int {
	heap, pending := m.heap, m.pending[:0]
	var run argRun
	var merged merger
	for {
		if a, b = heap.Deref(a), heap.Deref(b); a != b {
			if a.IsSmallInt() && b.IsSmallInt() {
				return cmp.Compare(a.Int(), b.Int())
			}
			f := heap.Functor(a)
			if !a.IsCompound() || f != heap.Functor(b) {
				if order := m.compareTops(a, b); order != 0 {
					return order
				}
			} else if known, err := merged.step(m, a, b, f.Arity()); err != nil {
				m.abandon(err)
				return 0
			} else if !known {
				if run.left > 0 {
					pending = append(pending, run)
					m.pending = pending
				}
				run = argRun{a.ArgIndex(0), b.ArgIndex(0), f.Arity()}
			}
		}
		if run.left == 0 {
			if len(pending) == 0 {
				return 0
			}
			run, pending = pending[len(pending)-1], pending[:len(pending)-1]
		}
		a, b = heap[run.a], heap[run.b]
		run = argRun{run.a + 1, run.b + 1, run.left - 1}
	}
}

func (g *merger) step(m *Machine, a, b cell.Cell, arity int) (bool, error) {
	if g.steps += arity; g.steps > shortWalk {
		return g.visit(m, a, b)
	}
	m.work--
	return false, nil
}

// compareTops orders two different cells that are not compound terms with one functor.
func (m *Machine) compareTops(a, b cell.Cell) int {
	switch order := cmp.Compare(ranks[a.Tag()], ranks[b.Tag()]); {
	case order != 0:
		return order
	case a.IsVar():
		return cmp.Compare(a, b)
	case a.IsNumber():
		return m.compareNumbers(a, b)
	}
	f, g := m.Functor(a), m.Functor(b)
	if f.Arity() != g.Arity() {
		return cmp.Compare(f.Arity(), g.Arity())
	}
	x, y := m.Name(f.Name()), m.Name(g.Name())
	m.work -= min(len(x), len(y)) / 32
	return cmp.Or(strings.Compare(x, y), cmp.Compare(f, g))
}

// compareNumbers puts all floats before all integers under the flag iso, as the standard does.
// Otherwise it goes by value, and a float comes before the integer that equals it.
func (m *Machine) compareNumbers(a, b cell.Cell) int {
	x, y := m.Number(a), m.Number(b)
	xFloat, yFloat := x.Kind() == arith.KindFloat, y.Kind() == arith.KindFloat
	if xFloat && yFloat {
		f, g := x.Float64(), y.Float64()
		return cmp.Or(cmp.Compare(f, g), cmp.Compare(int64(math.Float64bits(f)), int64(math.Float64bits(g))))
	}
	order := arith.Compare(x, y)
	switch {
	case xFloat == yFloat || !m.ISO() && order != 0 && order != arith.Unordered:
		return order
	case xFloat:
		return -1
	default:
		return 1
	}
}
