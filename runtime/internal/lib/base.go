// Package lib holds the libraries that are written in Prolog, and builds from them and the
// builtins the image that every interpreter starts from.
//
// All files load into the one module system. A predicate is visible to programs only if a line
// that starts with "%! " shows its head; a later line of that comment that starts with "%  ISO "
// also keeps it from being redefined. The only directives are meta_predicate/1, and
// dynamic/1 of one predicate.
package lib

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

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

var base = sync.OnceValue(func() *machine.Image {
	image, err := build()
	if err != nil {
		panic(err) // the library is part of the binary, and every test loads it
	}
	return image
})

// sections lists every predicate that is written in Go.
func sections() []builtin.Section { return slices.Concat(builtin.Sections, load.Sections) }

func build() (*machine.Image, error) {
	w := machine.EmptyImage().NewWorld()
	w.RegisterControl()
	for _, section := range sections() {
		for i := range section.Rows {
			w.Register(cell.System, &section.Rows[i])
		}
	}
	w.Register(cell.System, &helpBuiltin)
	entries, err := files.ReadDir(".")
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		text, err := files.ReadFile(entry.Name())
		if err == nil {
			err = loadLibrary(w, string(text))
		}
		if err != nil {
			return nil, fmt.Errorf("library %s: %w", entry.Name(), err)
		}
	}
	return w.Freeze(), nil
}

var (
	directive = cell.KnownFunctor(":-", 1)
	dynamic   = cell.KnownFunctor("dynamic", 1)
)

func loadLibrary(w *machine.World, text string) (err error) {
	m := w.NewMachine(context.Background())
	defer func() { err = errors.Join(err, m.Close()) }()
	visible := visibility(w, text)
	declared := map[cell.Functor]bool{}
	declare := func(f cell.Functor) error {
		if declared[f] {
			return nil
		}
		declared[f] = true
		key := machine.Key{Module: cell.System, Functor: f}
		if w.Own(key) != nil {
			return fmt.Errorf("%s/%d is defined elsewhere too", w.Name(f.Name()), f.Arity())
		}
		properties, ok := visible[f]
		if !ok {
			properties = machine.Private
		}
		w.Declare(key, properties)
		return nil
	}
	reader := syntax.NewReader[cell.Cell](text, builtin.CellBuilder{M: m}, syntax.ReadOptions{DoubleQuotes: syntax.Codes})
	for {
		term, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err == nil {
			err = addTerm(m, term, declare)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", reader.Start().Line, err)
		}
	}
}

func addTerm(m *machine.Machine, term cell.Cell, declare func(cell.Functor) error) error {
	if m.Functor(term) == directive && m.Functor(m.Arg(term, 0)) == dynamic {
		indicator := m.Arg(m.Arg(term, 0), 0)
		f := cell.NewFunctor(m.Arg(indicator, 0), int(m.Arg(indicator, 1).Int()))
		err := declare(f)
		m.World().Declare(machine.Key{Module: cell.System, Functor: f}, machine.Dynamic)
		return err
	}
	if m.Functor(term) == directive {
		return declareMeta(m, m.Arg(m.Arg(term, 0), 0), declare)
	}
	key, _, _, err := m.SplitClause(cell.System, term)
	if err == nil {
		err = declare(key.Functor)
	}
	if err == nil {
		_, err = m.AddClause(cell.System, term, machine.Consult, machine.Position{})
	}
	return err
}

func declareMeta(m *machine.Machine, heads cell.Cell, declare func(cell.Functor) error) error {
	if m.Functor(heads) == cell.Comma {
		return errors.Join(declareMeta(m, m.Arg(heads, 0), declare), declareMeta(m, m.Arg(heads, 1), declare))
	}
	var meta []byte
	for _, arg := range m.Args(heads) {
		switch {
		case arg.IsSmallInt():
			meta = append(meta, '0'+byte(arg.Int()))
		case strings.Contains(":^//", m.Name(arg)):
			meta = append(meta, m.Name(arg)[0])
		default:
			meta = append(meta, '?')
		}
	}
	err := declare(m.Functor(heads))
	m.World().SetMeta(machine.Key{Module: cell.System, Functor: m.Functor(heads)}, string(meta))
	return err
}

// visibility returns the properties of each predicate that the text documents.
func visibility(w *machine.World, text string) map[cell.Functor]machine.Property {
	visible := map[cell.Functor]machine.Property{}
	var block []cell.Functor
	for line := range strings.Lines(text) {
		switch {
		case strings.HasPrefix(line, "%! "):
			name, arity := indicator(strings.TrimSpace(line[len("%! "):]))
			block = append(block, cell.NewFunctor(w.Atom(name), arity))
			visible[block[len(block)-1]] = 0
		case strings.HasPrefix(line, "%  ISO "):
			for _, f := range block {
				visible[f] = machine.Locked
			}
		case !strings.HasPrefix(line, "%"):
			block = block[:0]
		}
	}
	return visible
}

// indicator returns the predicate that a head such as append(?A, ?B, ?C) or digits(-Ds)// is for.
func indicator(head string) (name string, arity int) {
	head, grammar := strings.CutSuffix(head, "//")
	name, args, compound := strings.Cut(head, "(")
	if compound {
		arity = strings.Count(args, ",") + 1
	}
	if grammar {
		arity += 2
	}
	return name, arity
}
