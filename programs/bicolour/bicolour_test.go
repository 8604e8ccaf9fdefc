package bicolour

import "testing"

// A position gives, for each size from the smallest, the tower of the blue disc,
// that of the red disc, and the colour on top if they share one. It is packed
// as one digit in base 18 for each size.
const base = 18

func digit(towers [2]int, top int) int {
	if towers[blue] != towers[red] {
		top = 0
	}
	return towers[blue]*6 + towers[red]*2 + top
}

func ends(pairs int) (start, goal int) {
	for size := pairs; size > 0; size-- {
		redTower := (pairs - size) % 2
		start = start*base + digit([2]int{1 - redTower, redTower}, 0)
		goal = goal*base + digit([2]int{towerA, towerB}, 0)
	}
	return start, goal
}

// legalMoves calls visit with every move that the rules allow, and its result.
func legalMoves(position, pairs int, visit func(m move, next int)) {
	var covered [3]bool // by a smaller disc
	for size, weight := 1, 1; size <= pairs; size, weight = size+1, weight*base {
		d := position / weight % base
		towers, top := [2]int{d / 6, d / 2 % 3}, d%2
		for colour, from := range towers {
			if covered[from] || towers[blue] == towers[red] && colour != top {
				continue
			}
			for to := range 3 {
				if to != from && !covered[to] {
					moved := towers
					moved[colour] = to
					visit(move{colour, size, from, to}, position+(digit(moved, colour)-d)*weight)
				}
			}
		}
		covered[towers[blue]], covered[towers[red]] = true, true
	}
}

// fewestMoves searches breadth first, knowing only the rules.
func fewestMoves(pairs int) int {
	start, goal := ends(pairs)
	positions := 1
	for range pairs {
		positions *= base
	}
	seen := make([]bool, positions)
	seen[start] = true
	moves := 0
	for frontier := []int{start}; !seen[goal]; moves++ {
		var reached []int
		for _, position := range frontier {
			legalMoves(position, pairs, func(_ move, next int) {
				if !seen[next] {
					seen[next] = true
					reached = append(reached, next)
				}
			})
		}
		frontier = reached
	}
	return moves
}

func TestSolutionsAreShortest(t *testing.T) {
	for pairs, want := range []int{0, 3, 10, 29, 67, 147, 310} {
		if got := fewestMoves(pairs); got != want {
			t.Errorf("%d pairs: the search needs %d moves, want %d", pairs, got, want)
		}
		if got := len(solve(pairs)); got != want {
			t.Errorf("%d pairs: the solution has %d moves, want %d", pairs, got, want)
		}
	}
}

func TestSolutionsObeyTheRules(t *testing.T) {
	for pairs := range 8 { // 18^7 fits in 32 bits
		position, goal := ends(pairs)
		for i, m := range solve(pairs) {
			before := position
			legalMoves(before, pairs, func(legal move, next int) {
				if legal == m {
					position = next
				}
			})
			if position == before {
				t.Fatalf("%d pairs: move %d, %+v, is illegal", pairs, i+1, m)
			}
		}
		if position != goal {
			t.Errorf("%d pairs: the colours end up mixed", pairs)
		}
	}
}
