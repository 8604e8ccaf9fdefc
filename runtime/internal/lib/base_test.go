package lib

import (
	"strings"
	"testing"

	"github.com/lucas/lucas/runtime/internal/builtin"
	"github.com/lucas/lucas/runtime/internal/cell"
	"github.com/lucas/lucas/runtime/internal/compile"
	"github.com/lucas/lucas/runtime/internal/machine"
	"github.com/lucas/lucas/runtime/internal/syntax"
)

// Start-up only scans the library, so here the real reader goes over all of it.
func TestEveryPredicateCompiles(t *testing.T) {
	w := Base().NewWorld()
	m := w.NewMachine(t.Context())
	scanned := 0
	for p := range w.Procs() {
		for c := range m.Clauses(p) {
			scanned++
			for module, f := range compile.Callees(compile.Clause{Cells: c.Record(), Module: cell.System}) {
				if w.Own(machine.Key{Module: module, Functor: f}) == nil {
					t.Errorf("%s calls %s/%d, which is not defined", w.Name(p.Functor.Name()), w.Name(f.Name()), f.Arity())
				}
			}
		}
	}
	read := 0
	eachLibraryTerm(t, m, func(term cell.Cell) {
		if m.Functor(term) != directive {
			read++
		} else if goal := m.Arg(term, 0); m.Name(m.Functor(goal).Name()) == "meta_predicate" {
			checkMeta(t, m, m.Arg(goal, 0))
		}
	})
	if scanned != read || read == 0 {
		t.Errorf("the scan found %d clauses, and the reader %d", scanned, read)
	}
}

func eachLibraryTerm(t *testing.T, m *machine.Machine, visit func(cell.Cell)) {
	t.Helper()
	entries, _ := files.ReadDir(".")
	for _, entry := range entries {
		text, _ := files.ReadFile(entry.Name())
		reader := syntax.NewReader[cell.Cell](string(text), builtin.CellBuilder{M: m}, syntax.ReadOptions{})
		for term, err := reader.Read(); err == nil; term, err = reader.Read() {
			visit(term)
		}
	}
}

func checkMeta(t *testing.T, m *machine.Machine, heads cell.Cell) {
	t.Helper()
	if m.Functor(heads) == cell.Comma {
		checkMeta(t, m, m.Arg(heads, 0))
		checkMeta(t, m, m.Arg(heads, 1))
		return
	}
	var want strings.Builder
	for _, arg := range m.Args(heads) {
		kind := builtin.ClippedText(m, arg, builtin.Plain, 2)[:1]
		want.WriteString(strings.NewReplacer("+", "?", "-", "?").Replace(kind))
	}
	if p := m.World().Own(machine.Key{Module: cell.System, Functor: m.Functor(heads)}); p == nil || p.Meta() != want.String() {
		t.Errorf("the scan missed meta_predicate %s", builtin.ClippedText(m, heads, builtin.Quoted, 80))
	}
}

func BenchmarkBase(b *testing.B) {
	for b.Loop() {
		build()
	}
}
