package hanoi

import (
	"io"

	"github.com/lucas/lucas/internal/towers"
)

const left, centre, right = 0, 1, 2

// inform writes a move in the words of the original clauses.
func inform(w io.Writer, from, to int) error {
	_, err := io.WriteString(w, towers.Move{From: from, To: to}.Line())
	return err
}
