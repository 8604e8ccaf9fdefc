package arith

import (
	"math/big"
	"math/bits"
)

// MaxBits caps the length of an integer, at about 20 million decimal digits.
// An operation whose result would be longer raises resource_error(integer_size).
// The cap keeps a single pass over an integer down to a few milliseconds.
const MaxBits = 1 << 26

// math/big cannot be interrupted, so whatever takes more than a single pass is
// cut into pieces, with a poll before each. A piece is a product of two numbers
// of pieceWords words, or as much work; see BenchmarkPiece.
const (
	pieceWords = 1024
	pieceBits  = pieceWords * bits.UintSize
)

// linearWork is the cost, for Poll, of one pass over so many bits.
func linearWork(length int) int { return 1 + length/512 }

// reserve refuses a result of the given length, in bits, before it is computed.
func reserve(limits Limits, length int64) error {
	if length > MaxBits {
		return errIntegerSize
	}
	const copies = 4 // the result and the intermediate values
	if err := limits.Afford(copies * (length/8 + 8)); err != nil {
		return err
	}
	return limits.Poll(linearWork(int(length)))
}

// capped checks a result whose length was known only to within a bit.
func capped(result *big.Int, err error) (Number, error) {
	switch {
	case err != nil:
		return Number{}, err
	case result.BitLen() > MaxBits:
		return Number{}, errIntegerSize
	}
	return Big(result), nil
}

// linear applies an operation that makes one pass over its integer operands.
func linear(limits Limits, x, y Number, operation func(z, a, b *big.Int) *big.Int) (Number, error) {
	a, b := x.BigInt(), y.BigInt()
	if err := reserve(limits, int64(max(a.BitLen(), b.BitLen()))); err != nil {
		return Number{}, err
	}
	return capped(operation(new(big.Int), a, b), nil)
}

// magnitude returns |a|, sharing its words.
func magnitude(a *big.Int) *big.Int { return new(big.Int).SetBits(a.Bits()) }

// split cuts |a| above its lowest n words. The parts share a's words.
func split(a *big.Int, n int) (high, low *big.Int) {
	words := a.Bits()
	n = min(n, len(words))
	return new(big.Int).SetBits(words[n:]), new(big.Int).SetBits(words[:n:n])
}

// join undoes split. It overwrites high; low may be longer than n words.
func join(high, low *big.Int, n int) *big.Int {
	return high.Add(high.Lsh(high, uint(n*bits.UintSize)), low)
}

// pieceWork is the cost, for Poll, of multiplying m words by n, and whether that is
// small enough to do at once.
func pieceWork(m, n int) (work int, whole bool) {
	steps := int64(m) * int64(n)
	if steps > pieceWords*pieceWords {
		return linearWork((m + n) * bits.UintSize), false
	}
	return 1 + int(steps/32), true
}

// product returns a*b as a new integer.
func product(limits Limits, a, b *big.Int) (*big.Int, error) {
	if len(a.Bits()) < len(b.Bits()) {
		a, b = b, a
	}
	work, whole := pieceWork(len(a.Bits()), len(b.Bits()))
	if err := limits.Poll(work); err != nil {
		return nil, err
	}
	if whole {
		return new(big.Int).Mul(a, b), nil
	}
	result, err := productOfHalves(limits, a, b)
	if err == nil && a.Sign() != b.Sign() {
		result.Neg(result)
	}
	return result, err
}

// productOfHalves is one step of Karatsuba's method for |a*b|, where a is the longer.
func productOfHalves(limits Limits, a, b *big.Int) (*big.Int, error) {
	half := (len(a.Bits()) + 1) / 2
	aHigh, aLow := split(a, half)
	bHigh, bLow := split(b, half)
	low, err := product(limits, aLow, bLow)
	if err != nil {
		return nil, err
	}
	if bHigh.Sign() == 0 {
		middle, err := product(limits, aHigh, bLow)
		if err != nil {
			return nil, err
		}
		return join(middle, low, half), nil
	}
	high, err := product(limits, aHigh, bHigh)
	if err != nil {
		return nil, err
	}
	middle, err := product(limits, new(big.Int).Add(aHigh, aLow), new(big.Int).Add(bHigh, bLow))
	if err != nil {
		return nil, err
	}
	middle.Sub(middle, high).Sub(middle, low)
	return join(join(high, middle, half), low, half), nil
}

// quotientOfMagnitudes divides a >= 0 by b > 0. Both results are new integers.
func quotientOfMagnitudes(limits Limits, a, b *big.Int) (q, r *big.Int, err error) {
	divisorWords := len(b.Bits())
	quotientWords := max(len(a.Bits())-divisorWords, 0)
	work, whole := pieceWork(quotientWords, divisorWords)
	if err := limits.Poll(work); err != nil {
		return nil, nil, err
	}
	if whole {
		q, r = new(big.Int).QuoRem(a, b, new(big.Int))
		return q, r, nil
	}
	const guardWords = 2
	if excess := divisorWords - quotientWords - guardWords; excess > 0 {
		return quotientByEstimate(limits, a, b, excess)
	}
	// Long division, with two digits of half the quotient's length each.
	half := quotientWords / 2
	aHigh, aLow := split(a, half)
	qHigh, r, err := quotientOfMagnitudes(limits, aHigh, b)
	if err != nil {
		return nil, nil, err
	}
	qLow, r, err := quotientOfMagnitudes(limits, join(r, aLow, half), b)
	if err != nil {
		return nil, nil, err
	}
	return join(qHigh, qLow, half), r, nil
}

// quotientByEstimate divides without the lowest words of a and b, which can make
// the quotient too large by one at most, and then corrects it.
func quotientByEstimate(limits Limits, a, b *big.Int, dropped int) (q, r *big.Int, err error) {
	aHigh, aLow := split(a, dropped)
	bHigh, bLow := split(b, dropped)
	if q, r, err = quotientOfMagnitudes(limits, aHigh, bHigh); err != nil {
		return nil, nil, err
	}
	owed, err := product(limits, q, bLow)
	if err != nil {
		return nil, nil, err
	}
	if join(r, aLow, dropped).Sub(r, owed).Sign() < 0 {
		q.Sub(q, big.NewInt(1))
		r.Add(r, b)
	}
	return q, r, nil
}

// commonDivisor returns the greatest common divisor of x and y, by Lehmer's
// method until the rest is one piece of work.
func commonDivisor(limits Limits, x, y *big.Int) (*big.Int, error) {
	a, b := new(big.Int).Abs(x), new(big.Int).Abs(y)
	if a.Cmp(b) < 0 {
		a, b = b, a
	}
	var s, t big.Int
	for b.Sign() != 0 && a.BitLen() > pieceBits/4 {
		if err := limits.Poll(4 * linearWork(a.BitLen())); err != nil {
			return nil, err
		}
		dropped := uint(a.BitLen() - 62)
		aa, ab, ba, bb := euclidSteps(s.Rsh(a, dropped).Int64(), t.Rsh(b, dropped).Int64())
		if ab == 0 {
			_, r, err := quotientOfMagnitudes(limits, a, b)
			if err != nil {
				return nil, err
			}
			a, b = b, r
			continue
		}
		s.Mul(a, big.NewInt(ba))
		t.Mul(b, big.NewInt(ab))
		a.Mul(a, big.NewInt(aa)).Add(a, &t)
		b.Mul(b, big.NewInt(bb)).Add(b, &s)
	}
	work, _ := pieceWork(len(a.Bits()), 4*len(b.Bits()))
	return a.GCD(nil, nil, a, b), limits.Poll(work)
}

// euclidSteps runs Euclid's algorithm on the leading bits of two numbers for as
// long as the bits left out cannot change a quotient. The numbers a, b are then
// to be replaced by aa*a + ab*b and ba*a + bb*b.
func euclidSteps(a, b int64) (aa, ab, ba, bb int64) {
	aa, bb = 1, 1
	for b+ba != 0 && b+bb != 0 {
		q := (a + aa) / (b + ba)
		if q != (a+ab)/(b+bb) {
			break
		}
		aa, ba = ba, aa-q*ba
		ab, bb = bb, ab-q*bb
		a, b = b, a-q*b
	}
	return aa, ab, ba, bb
}
