package bicolour

import (
	"fmt"
	"io"
)

// Towers are numbered from 0, and a colour has the number of the tower where it ends.
const (
	blue, red             = 0, 1
	towerA, towerB, spare = 0, 1, 2
)

type move struct{ colour, size, from, to int }

// aside is the tower where every smaller disc must be while the move is made.
func (m move) aside() int { return 3 - m.from - m.to }

func printMoves(w io.Writer, pairs int) error {
	names := [...]string{blue: "blue", red: "red"}
	for _, m := range solve(pairs) {
		_, err := fmt.Fprintf(w, "Move %s disc %d from tower %c to tower %c\n", names[m.colour], m.size, 'A'+m.from, 'A'+m.to)
		if err != nil {
			return err
		}
	}
	return nil
}

func solve(pairs int) []move {
	if pairs == 0 {
		return nil
	}
	plan := []move{{red, pairs, towerA, spare}, {blue, pairs, towerB, towerA}, {red, pairs, spare, towerB}}
	for size, onA := pairs-1, blue; size > 0; size, onA = size-1, 1-onA {
		plan = addPair(plan, size, onA)
	}
	return plan
}

// addPair adds the moves of the next smaller pair, whose disc on A has the colour onA.
func addPair(plan []move, size, onA int) []move {
	var moves []move
	at, top := plan[0].aside(), 1-onA
	if at != towerA {
		moves = append(moves, move{onA, size, towerA, at})
	}
	if at != towerB {
		moves = append(moves, move{1 - onA, size, towerB, at})
	} else {
		top = onA
	}
	shift := func(to int) {
		moves = append(moves, move{top, size, at, to}, move{1 - top, size, at, to})
		at, top = to, 1-top
	}

	upsideDown := endsUpsideDown(plan, top)
	for _, larger := range plan {
		to := larger.aside()
		switch via := 3 - at - to; {
		case to == at:
		case upsideDown && size == 1:
			moves = append(moves, move{top, 1, at, via}, move{1 - top, 1, at, to}, move{top, 1, via, to})
			at, upsideDown = to, false
		case upsideDown:
			shift(via)
			shift(to)
			upsideDown = false
		default:
			shift(to)
		}
		moves = append(moves, larger)
	}
	for _, colour := range []int{top, 1 - top} {
		if colour != at {
			moves = append(moves, move{colour, size, at, colour})
		}
	}
	return moves
}

// endsUpsideDown reports whether a pair that turns over at every shift would end
// with the disc that must stay on top of the one that must leave.
func endsUpsideDown(plan []move, top int) bool {
	for i := 1; i < len(plan); i++ {
		if plan[i].aside() != plan[i-1].aside() {
			top = 1 - top
		}
	}
	return top == plan[len(plan)-1].aside()
}
