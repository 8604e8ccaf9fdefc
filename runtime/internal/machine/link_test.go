package machine_test

import (
	"testing"

	"github.com/lucas/lucas/runtime/internal/cell"
	"github.com/lucas/lucas/runtime/internal/lib"
	"github.com/lucas/lucas/runtime/internal/machine"
)

func TestLinksFollowALateDefinitionThroughImports(t *testing.T) {
	w := lib.Base().NewWorld()
	m := w.NewMachine(t.Context())
	in := func(module string) machine.Key {
		return machine.Key{Module: w.Atom(module), Functor: cell.Functor(w.Atom("late"))}
	}
	leadsTo := func(module string) {
		t.Helper()
		if p := m.Lookup(in("far")); p == nil || p.Key != in(module) {
			t.Errorf("a call in far does not run the predicate of %s", module)
		}
	}
	w.Import(in("far"), w.Atom("near"))
	w.Declare(in("user"), machine.Dynamic)
	leadsTo("user")
	w.Declare(in("source"), machine.Dynamic)
	w.Import(in("near"), w.Atom("source"))
	leadsTo("source")
	w.Declare(in("far"), machine.Dynamic)
	leadsTo("far")
	w.Undefine(in("source"))
	w.Undefine(in("far"))
	leadsTo("user")
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
}
