package sierpinski

import (
	"bytes"
	"io"
)

// printTriangle marks the odd entries of Pascal's triangle: those whose column
// has no bit that the row lacks.
func printTriangle(w io.Writer, order int) error {
	rows := 1 << order
	for row := range rows {
		line := bytes.Repeat([]byte{' '}, rows+row)
		for column := 0; column <= row; column++ {
			if column&^row == 0 {
				line[rows-1-row+2*column] = '*'
			}
		}
		if _, err := w.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return nil
}
