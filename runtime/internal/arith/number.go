// Package arith is Prolog's arithmetic: unbounded integers, floats, and the
// evaluable functors over them. It knows nothing of terms or cells.
//
// Nothing here runs long without polling its [Limits], and no integer grows
// past [MaxBits].
package arith

import (
	"cmp"
	"math"
	"math/big"
)

// Kind tells how a Number is held.
type Kind uint8

// The kinds of Number. Each integer has exactly one of the first two.
const (
	KindInt   Kind = iota // an integer that fits int64
	KindBig               // an integer that does not
	KindFloat             // an IEEE 754 double
)

// Number is an immutable integer or float. The zero value is the integer 0.
type Number struct {
	bits uint64 // the int64, or the float's bits
	big  *big.Int
	kind Kind
}

// Int returns the integer i.
func Int(i int64) Number { return Number{bits: uint64(i)} }

// Float returns the float f.
func Float(f float64) Number { return Number{bits: math.Float64bits(f), kind: KindFloat} }

// Big returns the integer i, as KindInt if it fits. The caller must not
// change i afterwards.
func Big(i *big.Int) Number {
	if i.IsInt64() {
		return Int(i.Int64())
	}
	return Number{big: i, kind: KindBig}
}

// Kind tells how n is held.
func (n Number) Kind() Kind { return n.kind }

// Int64 returns the value of n, which must be of KindInt.
func (n Number) Int64() int64 { return int64(n.bits) }

// Float64 returns the float nearest to n: an infinity if n is too large.
func (n Number) Float64() float64 {
	switch n.kind {
	case KindFloat:
		return math.Float64frombits(n.bits)
	case KindInt:
		return float64(int64(n.bits))
	}
	return bigToFloat(n.big)
}

func bigToFloat(i *big.Int) float64 {
	if i.BitLen() > maxFloatBits {
		return math.Inf(i.Sign())
	}
	f, _ := i.Float64()
	return f
}

// BigInt returns the value of n, which must be an integer of either kind.
// The caller must not change the result.
func (n Number) BigInt() *big.Int {
	if n.kind == KindBig {
		return n.big
	}
	return big.NewInt(n.Int64())
}

// Sign returns -1, 0 or 1. It is 0 for NaN.
func (n Number) Sign() int {
	switch n.kind {
	case KindInt:
		return cmp.Compare(n.Int64(), 0)
	case KindBig:
		return n.big.Sign()
	}
	if n.isNaN() {
		return 0
	}
	return cmp.Compare(n.Float64(), 0)
}

func (n Number) isNaN() bool { return n.kind == KindFloat && math.IsNaN(n.Float64()) }

func bothSmall(x, y Number) bool { return x.kind == KindInt && y.kind == KindInt }

func eitherFloat(x, y Number) bool { return x.kind == KindFloat || y.kind == KindFloat }

// Unordered is what Compare returns when an operand is NaN.
const Unordered = 2

const (
	// maxExactInt bounds the range in which every integer is also a float.
	maxExactInt = 1 << 53
	// maxFloatBits is the length of the integer part of the largest float.
	maxFloatBits = 1024
)

func fitsFloatExactly(n Number) bool {
	return n.kind == KindInt && -maxExactInt <= n.Int64() && n.Int64() <= maxExactInt
}

// Compare returns -1, 0 or 1 as a is less than, equal to or greater than b,
// or Unordered. An integer and a float are compared exactly, without rounding
// the integer.
func Compare(a, b Number) int {
	switch {
	case bothSmall(a, b):
		return cmp.Compare(a.Int64(), b.Int64())
	case !eitherFloat(a, b):
		return a.BigInt().Cmp(b.BigInt())
	case a.isNaN() || b.isNaN():
		return Unordered
	case a.kind != KindFloat:
		return compareToFloat(a, b.Float64())
	case b.kind != KindFloat:
		return -compareToFloat(b, a.Float64())
	}
	return cmp.Compare(a.Float64(), b.Float64())
}

func compareToFloat(integer Number, f float64) int {
	if math.IsInf(f, 0) {
		return cmp.Compare(0, f)
	}
	// Rounding keeps order, so only a tie needs a closer look.
	if order := cmp.Compare(integer.Float64(), f); order != 0 || fitsFloatExactly(integer) {
		return order
	}
	return Compare(integer, wholeToInteger(f))
}

// wholeToInteger converts a finite float that has no fraction.
func wholeToInteger(f float64) Number {
	if -(1<<63) <= f && f < 1<<63 {
		return Int(int64(f))
	}
	i, _ := big.NewFloat(f).Int(nil)
	return Big(i)
}
