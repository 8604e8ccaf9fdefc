package arith

import (
	"math/big"
	"math/bits"
)

func bitwise(small func(a, b int64) int64, large func(z, a, b *big.Int) *big.Int) function {
	return func(env Env, x, y Number) (Number, error) {
		if bothSmall(x, y) {
			return Int(small(x.Int64(), y.Int64())), nil
		}
		if err := needIntegers(x, y); err != nil {
			return Number{}, err
		}
		return linear(env, x, y, large)
	}
}

func complement(env Env, x, _ Number) (Number, error) {
	if err := needIntegers(x, x); err != nil {
		return Number{}, err
	}
	return Subtract(env, Int(-1), x)
}

func shiftLeft(env Env, x, y Number) (Number, error) {
	if err := needIntegers(x, y); err != nil {
		return Number{}, err
	}
	return shift(env, x, bitCount(y))
}

func shiftRight(env Env, x, y Number) (Number, error) {
	if err := needIntegers(x, y); err != nil {
		return Number{}, err
	}
	return shift(env, x, -bitCount(y))
}

// bitCount clamps an integer to a range beyond which all counts of bits have
// the same effect, and which fits an int on every platform.
func bitCount(n Number) int64 {
	const beyondAnyInteger = 1 << 30
	if n.kind == KindBig {
		return int64(n.Sign()) * beyondAnyInteger
	}
	return min(max(n.Int64(), -beyondAnyInteger), beyondAnyInteger)
}

// shift returns x times two to the power count, rounded down.
func shift(limits Limits, x Number, count int64) (Number, error) {
	if a := x.Int64(); x.kind == KindInt {
		if count <= 0 {
			return Int(a >> -count), nil
		}
		if a<<count>>count == a {
			return Int(a << count), nil
		}
	}
	a := x.BigInt()
	if err := reserve(limits, int64(a.BitLen())+max(count, 0)); err != nil {
		return Number{}, err
	}
	if count < 0 {
		return Big(new(big.Int).Rsh(a, uint(-count))), nil
	}
	return Big(new(big.Int).Lsh(a, uint(count))), nil
}

func highestBit(_ Env, x, _ Number) (Number, error) {
	if err := needPositive(x); err != nil {
		return Number{}, err
	}
	if x.kind == KindInt {
		return Int(int64(bits.Len64(x.bits) - 1)), nil
	}
	return Int(int64(x.big.BitLen() - 1)), nil
}

func lowestBit(env Env, x, _ Number) (Number, error) {
	if err := needPositive(x); err != nil {
		return Number{}, err
	}
	if x.kind == KindInt {
		return Int(int64(bits.TrailingZeros64(x.bits))), nil
	}
	return Int(int64(x.big.TrailingZeroBits())), env.Poll(linearWork(x.big.BitLen()))
}

func countBits(env Env, x, _ Number) (Number, error) {
	if err := needNatural(x); err != nil {
		return Number{}, err
	}
	if x.kind == KindInt {
		return Int(int64(bits.OnesCount64(x.bits))), nil
	}
	count := 0
	for _, word := range x.big.Bits() {
		count += bits.OnesCount(uint(word))
	}
	return Int(int64(count)), env.Poll(linearWork(x.big.BitLen()))
}

func getBit(_ Env, x, y Number) (Number, error) {
	if err := needNatural(x); err != nil {
		return Number{}, err
	}
	if err := needNatural(y); err != nil {
		return Number{}, err
	}
	if x.kind == KindInt {
		return Int(x.Int64() >> bitCount(y) & 1), nil
	}
	return Int(int64(x.big.Bit(int(bitCount(y))))), nil
}
