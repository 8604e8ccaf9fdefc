package hanoi

import (
	"fmt"
	"io"
	"math/big"
)

// printRecurrence works upwards, so it has only the last count to remember.
func printRecurrence(w io.Writer, discs int) error {
	count, one := new(big.Int), big.NewInt(1)
	for range discs {
		count.Add(count, count).Add(count, one)
	}
	_, err := fmt.Fprintln(w, count)
	return err
}
