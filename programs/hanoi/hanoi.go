package hanoi

import "io"

// printOriginal is the twin of the original clauses.
func printOriginal(w io.Writer, discs int) error {
	return printTower(w, discs, left, centre, right)
}

func printTower(w io.Writer, discs, from, to, via int) error {
	if discs == 0 {
		return nil
	}
	if err := printTower(w, discs-1, from, via, to); err != nil {
		return err
	}
	if err := inform(w, from, to); err != nil {
		return err
	}
	return printTower(w, discs-1, via, to, from)
}
