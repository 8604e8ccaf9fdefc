package mergesort

import (
	"io"

	"github.com/lucas/lucas/programs/internal/sample"
)

func printSorted(w io.Writer, n int) error {
	return sample.PrintSorted(w, n, mergeSort)
}

// mergeSort works from the bottom up: it merges runs of 1, then of 2, 4 and so on.
func mergeSort(numbers []int) {
	merged := make([]int, len(numbers))
	for run := 1; run < len(numbers); run *= 2 {
		for start := 0; start < len(numbers); start += 2 * run {
			middle, end := min(start+run, len(numbers)), min(start+2*run, len(numbers))
			merge(merged[start:end], numbers[start:middle], numbers[middle:end])
		}
		copy(numbers, merged)
	}
}

func merge(into, left, right []int) {
	for i := range into {
		if len(right) == 0 || len(left) > 0 && left[0] <= right[0] {
			into[i], left = left[0], left[1:]
		} else {
			into[i], right = right[0], right[1:]
		}
	}
}
