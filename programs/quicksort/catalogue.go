// Package quicksort holds quicksort in Prolog and in Go.
// It is reached through package programs.
package quicksort

import (
	_ "embed"

	"github.com/lucas/lucas/programs/internal/catalogue"
	"github.com/lucas/lucas/programs/internal/sample"
)

var (
	//go:embed quicksort.pl
	source string
	//go:embed quicksort.go
	twinSource string
)

func init() {
	catalogue.Add(catalogue.Entry{
		Name:       "quicksort",
		Summary:    "N pseudo-random numbers, sorted by partitioning",
		Source:     source,
		TwinSource: twinSource + sample.Source,
		Goal:       "print_sorted(%d)",
		Twin:       printSorted,
		Sizes:      []int{1_000, 10_000, 100_000},
		MaxSize:    10_000_000,
	})
}
