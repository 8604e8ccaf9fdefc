package queens

import (
	"fmt"
	"io"
	"math/bits"
	"strconv"
	"strings"
)

// printQueens searches row by row, with a bit for each column that is attacked
// from above and along either diagonal.
func printQueens(w io.Writer, n int) error {
	queens := make([]string, n)
	var place func(row int, above, rising, falling uint) error
	place = func(row int, above, rising, falling uint) error {
		if row == n {
			_, err := fmt.Fprintf(w, "[%s]\n", strings.Join(queens, ","))
			return err
		}
		for free := (1<<n - 1) &^ (above | rising | falling); free != 0; free &= free - 1 {
			column := free & -free
			queens[row] = strconv.Itoa(bits.Len(column))
			if err := place(row+1, above|column, (rising|column)<<1, (falling|column)>>1); err != nil {
				return err
			}
		}
		return nil
	}
	return place(0, 0, 0, 0)
}
