package machine

import (
	"maps"
	"slices"
	"unsafe"

	"github.com/lucas/lucas/runtime/internal/cell"
)

// A table is dropped when what it was computed from changes: a dynamic predicate that it read,
// a table that it read, or any static code.

// NoteRead records that the table being evaluated, if any, depends on a dynamic predicate.
func (w *World) NoteRead(p *Proc) {
	if ts := w.tables; ts != nil && len(ts.running) > 0 && p.Is(Dynamic) {
		ev := ts.top()
		ev.procs = with(ev.procs, p.Key)
	}
}

func (ts *tables) noteComponent(c *component) {
	if len(ts.running) > 0 && (len(c.sources.procs) > 0 || len(c.sources.components) > 0) {
		ev := ts.top()
		ev.components = with(ev.components, c)
	}
}

// changed notes that a predicate's clauses are no longer the same.
func (w *World) changed(p *Proc) {
	w.generation++
	if ts := w.tables; ts != nil && len(ts.byGoal) > 0 {
		if !p.Is(Dynamic) {
			ts.allChanged = true
		} else if len(ts.running) > 0 || ts.readers[p.Key] != nil {
			ts.changed[p.Key] = struct{}{}
		}
		ts.applyChanges(w)
	}
}

// AbolishTables drops every table: at once, or when those that are being evaluated are complete.
func (w *World) AbolishTables() {
	if ts := w.tables; ts != nil {
		ts.allChanged = true
		ts.applyChanges(w)
	}
}

func (ts *tables) applyChanges(w *World) {
	if len(ts.running) > 0 || len(ts.changed) == 0 && !ts.allChanged {
		return
	}
	if ts.allChanged {
		for _, t := range ts.byGoal {
			ts.drop(w, t)
		}
		w.tables = nil
		return
	}
	var stale []*component
	for key := range ts.changed {
		stale = slices.AppendSeq(stale, maps.Keys(ts.readers[key]))
		delete(ts.readers, key)
	}
	clear(ts.changed)
	for len(stale) > 0 {
		c := stale[len(stale)-1]
		stale = slices.AppendSeq(stale[:len(stale)-1], maps.Keys(c.readers))
		for _, t := range c.tables {
			ts.drop(w, t)
		}
		for key := range c.sources.procs {
			delete(ts.readers[key], c)
		}
		for source := range c.sources.components {
			delete(source.readers, c)
		}
		*c = component{}
	}
}

// markTable keeps the atoms and the code that a table holds.
func (s *sweeper) markTable(t *table) {
	goal := make([]cell.Cell, len(t.goal)/cell.Size)
	copy(unsafe.Slice((*byte)(unsafe.Pointer(&goal[0])), len(t.goal)), t.goal)
	s.mark(goal)
	s.mark(t.answers.cells)
	for _, c := range t.consumers {
		s.mark(c.terms)
		for _, frame := range c.frames {
			s.keepCode(frame.code)
		}
	}
}
