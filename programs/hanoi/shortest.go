package hanoi

import (
	"io"
	"iter"
)

// A position has a digit in base 3 for each disc, the smallest first: its pole.
type position int

// printShortest searches breadth first from the goal, then walks downhill.
func printShortest(w io.Writer, discs int, start, goal position) error {
	distance := map[position]int{goal: 0}
	for queue := []position{goal}; len(queue) > 0; queue = queue[1:] {
		for _, next := range queue[0].steps(discs) {
			if _, seen := distance[next]; !seen {
				distance[next] = distance[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	for at := start; at != goal; {
		for move, next := range at.steps(discs) {
			if distance[next] < distance[at] {
				if err := inform(w, move[0], move[1]); err != nil {
					return err
				}
				at = next
				break
			}
		}
	}
	return nil
}

// steps yields each legal move, of the smallest disc first, and where it leads.
func (p position) steps(discs int) iter.Seq2[[2]int, position] {
	return func(yield func([2]int, position) bool) {
		var covered [3]bool
		for disc, weight := 0, 1; disc < discs; disc, weight = disc+1, weight*3 {
			from := int(p) / weight % 3
			for to := range 3 {
				if to != from && !covered[from] && !covered[to] && !yield([2]int{from, to}, p+position((to-from)*weight)) {
					return
				}
			}
			covered[from] = true
		}
	}
}

func printShortestExample(w io.Writer, discs int) error {
	deal := func(poles ...position) (p position) {
		for disc := discs - 1; disc >= 0; disc-- {
			p = 3*p + poles[disc%3]
		}
		return p
	}
	return printShortest(w, discs, deal(left, centre, right), deal(centre, left, right))
}
