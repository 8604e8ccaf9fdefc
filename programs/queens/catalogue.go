// Package queens solves the N queens problem in Prolog and in Go.
// It is reached through package programs.
package queens

import (
	_ "embed"

	"github.com/lucas/lucas/programs/internal/catalogue"
)

var (
	//go:embed queens.pl
	source string
	//go:embed queens.go
	twinSource string
)

func init() {
	catalogue.Add(catalogue.Entry{
		Name:       "queens",
		Summary:    "Every way to place N queens",
		Source:     source,
		TwinSource: twinSource,
		Goal:       "print_queens(%d)",
		Twin:       printQueens,
		Sizes:      []int{6, 8, 10},
		MaxSize:    14,
	})
}
