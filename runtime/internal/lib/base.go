// Package lib holds the libraries that are written in Prolog, and builds from them and the
// builtins the image that every interpreter starts from.
//
// All files load into the one module system. A predicate is visible to programs only if a line
// that starts with "%! " shows its head; a later line of that comment that starts with "%  ISO "
// also keeps it from being redefined.
//
// At start-up the files are only scanned, so they keep to a plain layout. Each clause starts a line,
// with a head in the form name(Arguments), and those of a predicate stand together. Comments start
// with %. The only directives are meta_predicate/1 and dynamic('name'/Arity). Text in double quotes
// is a list of codes. TestEveryPredicateCompiles notices a slip.
package lib

import (
	"embed"
	"errors"
	"io"
	"slices"
	"sync"
	"unsafe"

	"github.com/lucas/lucas/runtime/internal/builtin"
	"github.com/lucas/lucas/runtime/internal/cell"
	"github.com/lucas/lucas/runtime/internal/load"
	"github.com/lucas/lucas/runtime/internal/machine"
	"github.com/lucas/lucas/runtime/internal/syntax"
)

//go:embed *.pl
var files embed.FS

// Base returns the image of the builtins and libraries, which is built on the first call.
func Base() *machine.Image { return base() }

var base = sync.OnceValue(build)

// sections lists every predicate that is written in Go.
func sections() []builtin.Section { return slices.Concat(builtin.Sections, load.Sections) }

func build() *machine.Image {
	b := machine.NewBaseBuilder(readClauses)
	for _, section := range sections() {
		for i := range section.Rows {
			b.AddBuiltin(&section.Rows[i])
		}
	}
	b.AddBuiltin(&helpBuiltin)
	s := scanner{base: b, notes: map[cell.Functor]note{}}
	entries, _ := files.ReadDir(".") // the files are part of the binary
	for _, entry := range entries {
		text, _ := files.ReadFile(entry.Name())
		s.scanFile(unsafe.String(unsafe.SliceData(text), len(text)))
	}
	return b.Image()
}

var directive = cell.KnownFunctor(":-", 1)

func readClauses(m *machine.Machine, text string, add func(cell.Cell) error) error {
	reader := syntax.NewReader[cell.Cell](text, builtin.CellBuilder{M: m}, syntax.ReadOptions{DoubleQuotes: syntax.Codes})
	for {
		term, err := reader.Read()
		if err == nil && m.Functor(term) != directive {
			err = add(term)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}
