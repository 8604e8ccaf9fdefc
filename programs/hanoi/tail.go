package hanoi

import "io"

// printFromAgenda is a loop over a stack of towers that are still to be moved.
func printFromAgenda(w io.Writer, discs int) error {
	type task struct{ discs, from, to int }
	for agenda := []task{{discs, left, centre}}; len(agenda) > 0; {
		t := agenda[len(agenda)-1]
		agenda = agenda[:len(agenda)-1]
		if t.discs > 1 {
			via := 3 - t.from - t.to
			agenda = append(agenda, task{t.discs - 1, via, t.to}, task{1, t.from, t.to}, task{t.discs - 1, t.from, via})
		} else if t.discs == 1 {
			if err := inform(w, t.from, t.to); err != nil {
				return err
			}
		}
	}
	return nil
}
