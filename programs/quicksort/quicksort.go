package quicksort

import (
	"io"

	"github.com/lucas/lucas/programs/internal/sample"
)

func printSorted(w io.Writer, n int) error {
	return sample.PrintSorted(w, n, quicksort)
}

// quicksort partitions in place, from both ends, around the middle number.
func quicksort(numbers []int) {
	if len(numbers) < 2 {
		return
	}
	pivot := numbers[len(numbers)/2]
	low, high := 0, len(numbers)-1
	for low <= high {
		for numbers[low] < pivot {
			low++
		}
		for numbers[high] > pivot {
			high--
		}
		if low <= high {
			numbers[low], numbers[high] = numbers[high], numbers[low]
			low, high = low+1, high-1
		}
	}
	quicksort(numbers[:high+1])
	quicksort(numbers[low:])
}
