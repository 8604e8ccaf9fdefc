package hanoi

import (
	"bytes"
	"math/big"
	"testing"

	"github.com/lucas/lucas/internal/towers"
)

// fewestMoves searches breadth first, knowing only the rules. A position has a
// digit for each disc, the smallest first, that gives its peg.
func fewestMoves(discs, pegs int) int {
	positions, goal := 1, 0
	for range discs {
		positions, goal = positions*pegs, goal*pegs+centre
	}
	distance := make([]int, positions) // one more than the distance, so that 0 is unseen
	distance[0] = 1
	for queue := []int{0}; distance[goal] == 0; queue = queue[1:] {
		position, covered := queue[0], 0
		for weight := 1; weight < positions; weight *= pegs {
			from := position / weight % pegs
			for to := range pegs {
				next := position + (to-from)*weight
				if covered&(1<<from|1<<to) == 0 && distance[next] == 0 {
					distance[next] = distance[position] + 1
					queue = append(queue, next)
				}
			}
			covered |= 1 << from
		}
	}
	return distance[goal] - 1
}

func TestCountIsTheFewestMoves(t *testing.T) {
	for pegs, maxDiscs := range map[int]int{3: 9, 4: 8, 5: 7, 6: 6} {
		for discs := range maxDiscs + 1 {
			if got, want := Count(discs, pegs), fewestMoves(discs, pegs); got.Int64() != int64(want) {
				t.Errorf("%d discs, %d pegs: Count is %v, the search needs %d", discs, pegs, got, want)
			}
		}
	}
}

func TestKnownCounts(t *testing.T) {
	for _, c := range []struct {
		discs, pegs int
		want        string
	}{
		{8, 4, "33"}, {64, 4, "18433"}, {20, 5, "111"}, {64, 3, "18446744073709551615"},
		{50, 1000, "99"}, {-1, 3, "0"}, {3, 2, "0"},
	} {
		if got := Count(c.discs, c.pegs).String(); got != c.want {
			t.Errorf("Count(%d, %d) = %s, want %s", c.discs, c.pegs, got, c.want)
		}
	}
}

func TestMovesAgreeWithRulesCountAndMoveAt(t *testing.T) {
	for pegs, maxDiscs := range map[int]int{3: 9, 4: 25, 5: 40, 9: 40} {
		for discs := range maxDiscs + 1 {
			board, k := towers.NewBoard(discs, pegs), new(big.Int)
			for from, to := range Moves(discs, pegs) {
				k.Add(k, big.NewInt(1))
				if _, err := board.Play(towers.Move{From: from, To: to}); err != nil {
					t.Fatalf("%d discs, %d pegs, move %v: %v", discs, pegs, k, err)
				}
				if f, o, ok := MoveAt(discs, pegs, k); !ok || f != from || o != to {
					t.Fatalf("MoveAt(%d, %d, %v) = %d, %d, %v, want %d, %d", discs, pegs, k, f, o, ok, from, to)
				}
			}
			if board.Height(centre) != discs || k.Cmp(Count(discs, pegs)) != 0 {
				t.Errorf("%d discs, %d pegs: %v moves leave %d discs on the centre pole", discs, pegs, k, board.Height(centre))
			}
			for _, outside := range []int64{0, k.Int64() + 1} {
				if _, _, ok := MoveAt(discs, pegs, big.NewInt(outside)); ok {
					t.Errorf("MoveAt(%d, %d, %d) found a move", discs, pegs, outside)
				}
			}
		}
	}
}

func TestThreePegsGiveTheOriginalMoves(t *testing.T) {
	var got, want bytes.Buffer
	for from, to := range Moves(6, 3) {
		got.WriteString(towers.Move{From: from, To: to}.Line())
	}
	if err := printOriginal(&want, 6); err != nil || got.String() != want.String() {
		t.Errorf("got\n%swant\n%s(error %v)", &got, &want, err)
	}
}
