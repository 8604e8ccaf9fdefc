package machine

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/lucas/lucas/runtime/internal/arith"
	"github.com/lucas/lucas/runtime/internal/cell"
)

// wordsPerCell is how many of math/big's words a cell holds.
const wordsPerCell = 64 / bits.UintSize

// Number returns the value of a dereferenced term for which IsNumber holds.
func (m *Machine) Number(c cell.Cell) arith.Number {
	switch c.Tag() {
	case cell.TagInt:
		return arith.Int(c.Int())
	case cell.TagFloat:
		return arith.Float(c.Float())
	}
	box := m.heap.Box(c)
	kind, digits := box[0].HeaderKind(), box[1:]
	switch {
	case kind == cell.BoxedFloat:
		return arith.Float(math.Float64frombits(uint64(digits[0])))
	case len(digits) == 1 && digits[0] <= math.MaxInt64 && kind == cell.BoxedPositive:
		return arith.Int(int64(digits[0]))
	case len(digits) == 1 && digits[0] <= math.MaxInt64:
		return arith.Int(-int64(digits[0]))
	}
	words := make([]big.Word, len(digits)*wordsPerCell)
	for i := range words {
		words[i] = big.Word(digits[i/wordsPerCell] >> (i % wordsPerCell * 32))
	}
	m.work -= len(digits) / 4
	n := new(big.Int).SetBits(words)
	if kind == cell.BoxedNegative {
		n.Neg(n)
	}
	return arith.Big(n)
}

// NewNumber makes a number of any kind.
func (m *Machine) NewNumber(n arith.Number) cell.Cell {
	switch n.Kind() {
	case arith.KindInt:
		return m.NewInt(n.Int64())
	case arith.KindFloat:
		return m.NewFloat(n.Float64())
	default:
		return m.NewBig(n.BigInt())
	}
}

// NewInt makes an integer, boxed if it must be.
func (m *Machine) NewInt(n int64) cell.Cell {
	switch {
	case cell.FitsInt(n):
		return cell.Int(n)
	case n < 0:
		return m.newWordBox(cell.BoxedNegative, -uint64(n))
	default:
		return m.newWordBox(cell.BoxedPositive, uint64(n))
	}
}

// NewFloat makes a float, boxed if it must be.
func (m *Machine) NewFloat(f float64) cell.Cell {
	if c, ok := cell.Float(f); ok {
		return c
	}
	if math.IsNaN(f) {
		f = math.NaN() // so that all of them unify
	}
	return m.newWordBox(cell.BoxedFloat, math.Float64bits(f))
}

// NewBig makes an integer of any size.
func (m *Machine) NewBig(n *big.Int) cell.Cell {
	if n.IsInt64() {
		return m.NewInt(n.Int64())
	}
	kind, words := cell.BoxedPositive, n.Bits()
	if n.Sign() < 0 {
		kind = cell.BoxedNegative
	}
	size := (len(words) + wordsPerCell - 1) / wordsPerCell
	start := m.alloc(1 + size)
	m.heap[start] = cell.Header(kind, size)
	digits := m.heap[start+1 : m.h]
	clear(digits)
	for i, word := range words {
		digits[i/wordsPerCell] |= cell.Cell(word) << (i % wordsPerCell * 32)
	}
	m.work -= size / 4
	return cell.Pointer(cell.TagBox, start)
}

func (m *Machine) newWordBox(kind cell.HeaderKind, word uint64) cell.Cell {
	i := m.alloc(2)
	m.heap[i], m.heap[i+1] = cell.Header(kind, 1), cell.Cell(word)
	return cell.Pointer(cell.TagBox, i)
}
