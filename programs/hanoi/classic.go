package hanoi

import (
	"fmt"
	"io"
	"math/bits"
)

// printClassic counts in binary: the lowest set bit of a move's number is the
// disc to move, and each disc always circles the towers in one direction.
func printClassic(w io.Writer, discs int) error {
	towerOf := make([]int, discs+1)
	for k := uint64(1); bits.Len64(k) <= discs && k != 0; k++ {
		disc := bits.TrailingZeros64(k) + 1
		from := towerOf[disc]
		towerOf[disc] = (from + 1 + (discs-disc)%2) % 3
		if _, err := fmt.Fprintf(w, "Move disc %d from tower %c to tower %c\n", disc, 'A'+from, 'A'+towerOf[disc]); err != nil {
			return err
		}
	}
	return nil
}
