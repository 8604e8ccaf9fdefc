// Package sierpinski draws the Sierpinski triangle in Prolog and in Go.
// It is reached through package programs.
package sierpinski

import (
	_ "embed"

	"github.com/lucas/lucas/programs/internal/catalogue"
)

var (
	//go:embed sierpinski.pl
	source string
	//go:embed sierpinski.go
	twinSource string
)

func init() {
	catalogue.Add(catalogue.Entry{
		Name:       "sierpinski",
		Summary:    "The Sierpinski triangle of order N",
		Source:     source,
		TwinSource: twinSource,
		Goal:       "sierpinski(%d)",
		Twin:       printTriangle,
		Sizes:      []int{5, 7, 9},
		MaxSize:    14,
	})
}
