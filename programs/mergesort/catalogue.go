// Package mergesort holds merge sort in Prolog and in Go.
// It is reached through package programs.
package mergesort

import (
	_ "embed"

	"github.com/lucas/lucas/programs/internal/catalogue"
	"github.com/lucas/lucas/programs/internal/sample"
)

var (
	//go:embed mergesort.pl
	source string
	//go:embed mergesort.go
	twinSource string
)

func init() {
	catalogue.Add(catalogue.Entry{
		Name:       "mergesort",
		Summary:    "N pseudo-random numbers, sorted by merging",
		Source:     source,
		TwinSource: twinSource + sample.Source,
		Goal:       "print_sorted(%d)",
		Twin:       printSorted,
		Sizes:      []int{1_000, 10_000, 100_000},
		MaxSize:    10_000_000,
	})
}
