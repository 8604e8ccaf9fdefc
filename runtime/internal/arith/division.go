package arith

import (
	"math"
	"math/big"
)

func divide(env Env, x, y Number) (Number, error) {
	if eitherFloat(x, y) {
		if y.Sign() == 0 && !y.isNaN() && x.Sign() != 0 {
			return Number{}, errZeroDivisor
		}
		return onFloats(x, y, func(a, b float64) float64 { return a / b })
	}
	if y.Sign() == 0 {
		return Number{}, errZeroDivisor
	}
	if !env.ISO() {
		if q, r, err := divideTruncated(env, x, y); err != nil || r.Sign() == 0 {
			return q, err
		}
	}
	if fitsFloatExactly(x) && fitsFloatExactly(y) {
		return Float(x.Float64() / y.Float64()), nil
	}
	return ratio(env, x.BigInt(), y.BigInt())
}

// ratio returns the float nearest to a/b, though neither need fit a float.
func ratio(limits Limits, a, b *big.Int) (Number, error) {
	// Scale so that the quotient has some 64 bits, more than a float keeps.
	scale := 64 - (a.BitLen() - b.BitLen())
	if err := reserve(limits, int64(max(a.BitLen(), b.BitLen()))); err != nil {
		return Number{}, err
	}
	numerator := new(big.Int).Lsh(a, uint(max(scale, 0)))
	denominator := new(big.Int).Lsh(b, uint(max(-scale, 0)))
	q, r, err := quotientOfMagnitudes(limits, numerator.Abs(numerator), denominator.Abs(denominator))
	if err != nil {
		return Number{}, err
	}
	if r.Sign() != 0 {
		q.SetBit(q, 0, 1) // so that an inexact quotient is never taken for a tie
	}
	exact := new(big.Float).SetInt(q)
	f, _ := exact.SetMantExp(exact, -scale).Float64()
	if a.Sign()*b.Sign() < 0 {
		f = -f
	}
	return floatResult(f, 0, 0)
}

func divideTruncated(limits Limits, x, y Number) (q, r Number, err error) {
	if err := needIntegers(x, y); err != nil {
		return q, r, err
	}
	if y.kind == KindInt && y.Int64() == 0 {
		return q, r, errZeroDivisor
	}
	if a, b := x.Int64(), y.Int64(); bothSmall(x, y) && (a != math.MinInt64 || b != -1) {
		return Int(a / b), Int(a % b), nil
	}
	a, b := x.BigInt(), y.BigInt()
	if err := reserve(limits, int64(a.BitLen())); err != nil {
		return q, r, err
	}
	quotient, rest, err := quotientOfMagnitudes(limits, magnitude(a), magnitude(b))
	if err != nil {
		return q, r, err
	}
	if a.Sign() != b.Sign() {
		quotient.Neg(quotient)
	}
	if a.Sign() < 0 {
		rest.Neg(rest)
	}
	return Big(quotient), Big(rest), nil
}

func truncatedQuotient(env Env, x, y Number) (Number, error) {
	q, _, err := divideTruncated(env, x, y)
	return q, err
}

func remainder(env Env, x, y Number) (Number, error) {
	_, r, err := divideTruncated(env, x, y)
	return r, err
}

func flooredQuotient(env Env, x, y Number) (Number, error) {
	q, r, err := divideTruncated(env, x, y)
	if err != nil || r.Sign() != -y.Sign() {
		return q, err
	}
	return Subtract(env, q, Int(1))
}

func modulo(env Env, x, y Number) (Number, error) {
	_, r, err := divideTruncated(env, x, y)
	if err != nil || r.Sign() != -y.Sign() {
		return r, err
	}
	return Add(env, r, y)
}

func greatestCommonDivisor(env Env, x, y Number) (Number, error) {
	if err := needIntegers(x, y); err != nil {
		return Number{}, err
	}
	if bothSmall(x, y) {
		a, b := x.Int64(), y.Int64()
		for b != 0 {
			a, b = b, a%b
		}
		return absolute(env, Int(a), Number{})
	}
	a, b := x.BigInt(), y.BigInt()
	if err := reserve(env, int64(max(a.BitLen(), b.BitLen()))); err != nil {
		return Number{}, err
	}
	return capped(commonDivisor(env, a, b))
}

func leastCommonMultiple(env Env, x, y Number) (Number, error) {
	divisor, err := greatestCommonDivisor(env, x, y)
	if err != nil || divisor.Sign() == 0 {
		return divisor, err
	}
	factor, err := truncatedQuotient(env, x, divisor)
	if err != nil {
		return Number{}, err
	}
	multiple, err := multiply(env, factor, y)
	if err != nil {
		return Number{}, err
	}
	return absolute(env, multiple, Number{})
}
