package hanoi_test

import (
	"fmt"
	"math/big"

	"github.com/lucas/lucas/programs/hanoi"
)

func Example() {
	for from, to := range hanoi.Moves(2, 3) {
		fmt.Println(from, "to", to)
	}
	fmt.Println(hanoi.Count(64, 4))
	fmt.Println(hanoi.MoveAt(64, 4, big.NewInt(9217)))
	// Output:
	// 0 to 2
	// 0 to 1
	// 2 to 1
	// 18433
	// 0 1 true
}
