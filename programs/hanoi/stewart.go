package hanoi

import (
	"fmt"
	"io"
	"math/big"
)

// printStewart fills in the recurrence one number of pegs at a time.
func printStewart(w io.Writer, discs int) error {
	var withFewer []*big.Int // by number of discs, with one peg fewer
	for pegs := 3; pegs <= 6; pegs++ {
		fewest := []*big.Int{big.NewInt(0), big.NewInt(1)}
		for n := 2; n <= discs; n++ {
			best := new(big.Int).Lsh(fewest[n-1], 1)
			best.Add(best, fewest[1])
			for parked, count := 1, new(big.Int); pegs > 3 && parked < n-1; parked++ {
				if count.Lsh(fewest[parked], 1).Add(count, withFewer[n-parked]).Cmp(best) < 0 {
					best.Set(count)
				}
			}
			fewest = append(fewest, best)
		}
		if _, err := fmt.Fprintf(w, "%d pegs: %v\n", pegs, fewest[discs]); err != nil {
			return err
		}
		withFewer = fewest
	}
	return nil
}
