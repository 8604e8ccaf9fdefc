package hanoi

import (
	"io"
	"math/big"
)

// kthMove reads the move from the bits of k: the lowest set bit is the disc, and
// the bits above it count how often that disc has moved on round the poles.
func kthMove(discs int, k *big.Int) (from, to int) {
	disc := int(k.TrailingZeroBits()) + 1
	earlier := new(big.Int).Rsh(k, uint(disc))
	stride := 1 + (discs-disc)%2
	from = int(earlier.Mod(earlier, big.NewInt(3)).Int64()) * stride % 3
	return from, (from + stride) % 3
}

func printSamples(w io.Writer, discs int) error {
	for k := big.NewInt(1); k.BitLen() <= discs; k.Mul(k, big.NewInt(10)) {
		from, to := kthMove(discs, k)
		if err := inform(w, from, to); err != nil {
			return err
		}
	}
	return nil
}
