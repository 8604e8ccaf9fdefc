// Package sample gives the sorting twins the input that the Prolog programs make.
package sample

import (
	"fmt"
	"io"
)

// PrintSorted sorts n numbers from Lehmer's generator with sort, and writes one to a line.
func PrintSorted(w io.Writer, n int, sort func([]int)) error {
	numbers := make([]int, n)
	seed := int64(1)
	for i := range numbers {
		seed = seed * 48271 % 2147483647
		numbers[i] = int(seed % 1_000_000)
	}
	sort(numbers)
	for _, number := range numbers {
		if _, err := fmt.Fprintln(w, number); err != nil {
			return err
		}
	}
	return nil
}
