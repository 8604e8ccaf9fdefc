package hanoi

import "io"

// printIterative alternates between moving the smallest disc one pole on and
// making the only move that leaves it alone.
func printIterative(w io.Writer, discs int) error {
	floor := discs + 1 // lies under every stack, and is larger than any disc
	stacks := [3][]int{{floor}, {floor}, {floor}}
	for disc := discs; disc > 0; disc-- {
		stacks[left] = append(stacks[left], disc)
	}
	top := func(pole int) int { return stacks[pole][len(stacks[pole])-1] }

	smallest, stride := left, 2-discs%2
	for turn := 0; len(stacks[centre]) <= discs; turn = 1 - turn {
		from, to := (smallest+1)%3, (smallest+2)%3
		if turn == 0 {
			from, to = smallest, (smallest+stride)%3
			smallest = to
		} else if top(from) > top(to) {
			from, to = to, from
		}
		stacks[to] = append(stacks[to], top(from))
		stacks[from] = stacks[from][:len(stacks[from])-1]
		if err := inform(w, from, to); err != nil {
			return err
		}
	}
	return nil
}
