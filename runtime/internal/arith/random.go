package arith

import (
	"encoding/binary"
	"math/big"
)

func randomFloat(env Env, _, _ Number) (Number, error) {
	for {
		if f := env.Rand().Float64(); f != 0 {
			return Float(f), nil
		}
	}
}

func randomBelow(env Env, bound, _ Number) (Number, error) {
	if err := needPositive(bound); err != nil {
		return Number{}, err
	}
	source := env.Rand()
	if bound.kind == KindInt {
		return Int(source.Int64N(bound.Int64())), nil
	}
	length := bound.big.BitLen()
	for {
		if err := reserve(env, int64(length)); err != nil {
			return Number{}, err
		}
		// Bytes, not words, so that a seed gives the same number on every platform.
		var drawn []byte
		for 8*len(drawn) < length {
			drawn = binary.BigEndian.AppendUint64(drawn, source.Uint64())
		}
		n := new(big.Int).SetBytes(drawn)
		if n.Rsh(n, uint(8*len(drawn)-length)).Cmp(bound.big) < 0 {
			return Big(n), nil
		}
	}
}
