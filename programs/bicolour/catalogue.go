// Package bicolour solves the bicolour Towers of Hanoi in Prolog and in Go.
// It is reached through package programs.
package bicolour

import (
	_ "embed"

	"github.com/lucas/lucas/programs/internal/catalogue"
)

var (
	//go:embed bicolour.pl
	source string
	//go:embed bicolour.go
	twinSource string
)

func init() {
	catalogue.Add(catalogue.Entry{
		Name:       "bicolour",
		Summary:    "Two towers of N discs in alternating colours, sorted by colour",
		Source:     source,
		TwinSource: twinSource,
		Goal:       "bicolour(%d)",
		Twin:       printMoves,
		Sizes:      []int{5, 9, 13},
		MaxSize:    20,
	})
}
