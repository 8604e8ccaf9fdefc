// Package catalogue collects the bundled programs, so that the package for a
// problem need not export its twin.
package catalogue

import (
	"io"
	"slices"
	"strings"
)

// An Entry describes one program; package programs documents its fields.
type Entry struct {
	Name, Summary      string
	Source, TwinSource string
	Goal               string // a format with one verb, for the size
	Twin               func(w io.Writer, size int) error
	Sizes              []int
	MaxSize            int
}

var entries []Entry

// Add lists a program. Call it only from an init function.
func Add(e Entry) {
	entries = append(entries, e)
}

// Entries returns the programs, sorted by name.
func Entries() []Entry {
	return slices.SortedFunc(slices.Values(entries), func(a, b Entry) int {
		return strings.Compare(a.Name, b.Name)
	})
}
