package lib

import (
	"slices"
	"testing"

	"github.com/lucas/lucas/runtime/internal/cell"
	"github.com/lucas/lucas/runtime/internal/compile"
	"github.com/lucas/lucas/runtime/internal/machine"
)

func TestIndexIsCurrent(t *testing.T) {
	atoms, entries, err := Survey()
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(atoms, indexedAtoms) || !slices.Equal(entries, indexedEntries) {
		t.Error("index.go is stale: refresh it with `go generate ./runtime/internal/lib`")
	}
}

func TestEveryCalleeIsDefined(t *testing.T) {
	w := Base().NewWorld()
	m := w.NewMachine(t.Context())
	for p := range w.Procs() {
		name, clauses := w.Name(p.Functor.Name()), 0
		for c := range m.Clauses(p) {
			clauses++
			for module, f := range compile.Callees(compile.Clause{Cells: c.Record(), Module: cell.System}) {
				if w.Own(machine.Key{Module: module, Functor: f}) == nil {
					t.Errorf("%s calls %s/%d, which is not defined", name, w.Name(f.Name()), f.Arity())
				}
			}
		}
		if clauses != p.ClauseCount() || !p.Exists() {
			t.Errorf("%s/%d has %d clauses, and the index says %d", name, p.Functor.Arity(), clauses, p.ClauseCount())
		}
	}
}

func BenchmarkBase(b *testing.B) {
	for b.Loop() {
		build()
	}
}
