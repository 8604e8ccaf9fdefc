package hanoi

import (
	"io"
	"iter"
	"math/big"
)

// Moves yields the moves that take a tower from peg 0 to peg 1, each as the peg
// it leaves and the peg it reaches. With three pegs they are those of the original
// clauses; with more, Frame and Stewart's. There are none for fewer than three.
func Moves(discs, pegs int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		if discs > 0 && pegs >= 3 {
			wholeTower(discs, pegs).solve(yield)
		}
	}
}

// Count returns the number of [Moves].
func Count(discs, pegs int) *big.Int {
	count := new(big.Int)
	if discs <= 0 || pegs < 3 {
		return count
	}
	if pegs == 3 {
		return count.Sub(count.SetBit(count, discs, 1), big.NewInt(1))
	}
	// Every disc moves once, all but the first reach(1) of them once more, all
	// but the first reach(2) twice more again, and so on.
	count.SetInt64(int64(discs))
	for depth := 1; reach(depth, pegs) < int64(discs); depth++ {
		deeper := big.NewInt(int64(discs) - reach(depth, pegs))
		count.Add(count, deeper.Lsh(deeper, uint(depth-1)))
	}
	return count
}

// MoveAt returns the k-th of the [Moves], counting from 1, without making the
// others, and whether there are that many.
func MoveAt(discs, pegs int, k *big.Int) (from, to int, ok bool) {
	if k.Sign() <= 0 || k.Cmp(Count(discs, pegs)) > 0 {
		return 0, 0, false
	}
	if pegs == 3 {
		from, to = kthMove(discs, k)
		return from, to, true
	}
	t, k := wholeTower(discs, pegs), new(big.Int).Set(k)
	for t.discs > 1 {
		for _, t = range t.parts() {
			moves := Count(t.discs, t.pegs)
			if k.Cmp(moves) <= 0 {
				break
			}
			k.Sub(k, moves)
		}
	}
	return t.from, t.to, true
}

// A transfer moves some discs between two pegs. It may also use the peg called
// park, and the last pegs-3 of all the pegs.
type transfer struct{ discs, pegs, from, to, park, allPegs int }

func wholeTower(discs, pegs int) transfer {
	return transfer{discs, pegs, left, centre, right, pegs}
}

func (t transfer) solve(yield func(from, to int) bool) bool {
	if t.discs == 1 {
		return yield(t.from, t.to)
	}
	parts := t.parts()
	return parts[0].solve(yield) && parts[1].solve(yield) && parts[2].solve(yield)
}

// parts splits a transfer of two discs or more: park, cross, fetch.
func (t transfer) parts() [3]transfer {
	parked := t.discs - 1
	if t.pegs > 3 {
		depth := 1
		for reach(depth+1, t.pegs) < int64(t.discs) {
			depth++
		}
		parked = int(min(reach(depth, t.pegs), int64(t.discs)-reach(depth, t.pegs-1)))
	}
	return [3]transfer{
		{parked, t.pegs, t.from, t.park, t.to, t.allPegs},
		{t.discs - parked, max(t.pegs-1, 3), t.from, t.to, t.allPegs - t.pegs + 3, t.allPegs},
		{parked, t.pegs, t.park, t.to, t.from, t.allPegs},
	}
}

// reach is the height of the tallest tower in which no disc has to move more
// than 2^(depth-1) times: binomial(depth+pegs-3, pegs-2).
func reach(depth, pegs int) int64 {
	n := int64(depth + pegs - 3)
	height := int64(1)
	for i := range int64(min(depth-1, pegs-2)) {
		height = height * (n - i) / (i + 1)
	}
	return height
}

func printFourPegs(w io.Writer, discs int) error {
	for from, to := range Moves(discs, 4) {
		if err := inform(w, from, to); err != nil {
			return err
		}
	}
	return nil
}
