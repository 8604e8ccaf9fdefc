package machine

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lucas/lucas/runtime/internal/cell"
)

// atomOverhead is what an atom costs beside its text: its place in a slice and in a map.
const atomOverhead = 64

// atomLayer names a run of atom numbers.
type atomLayer struct {
	first uint32
	names []string
	atoms map[string]cell.Cell
}

// atomTable is the layers of an image, lowest numbers first, and the world's own above them.
type atomTable struct {
	frozen []*atomLayer
	own    atomLayer
	free   []uint32 // numbers in own that were reclaimed
	pinned []cell.Cell
}

func (l *atomLayer) end() uint32 { return l.first + uint32(len(l.names)) }
func (l *atomLayer) weight() int { return len(l.names) }

func mergeAtoms(lower, upper *atomLayer) *atomLayer {
	if len(upper.names) > 4*len(lower.names) && len(upper.atoms) > 1<<16 {
		upper, lower = lower, upper // cloning the larger map is far quicker than inserting it
	}
	merged := &atomLayer{first: min(lower.first, upper.first), atoms: maps.Clone(lower.atoms)}
	maps.Copy(merged.atoms, upper.atoms)
	if lower.first > upper.first {
		upper, lower = lower, upper
	}
	merged.names = slices.Concat(lower.names, upper.names)
	return merged
}

var asciiNames = func() string {
	var all [utf8.RuneSelf]byte
	for i := range all {
		all[i] = byte(i)
	}
	return string(all[:])
}()

// Name returns the text of an atom.
func (w *World) Name(atom cell.Cell) string {
	id := atom.AtomID()
	switch {
	case id >= w.atoms.own.first:
		return w.atoms.own.names[id-w.atoms.own.first]
	case id < utf8.RuneSelf:
		return asciiNames[id : id+1]
	case id < cell.FirstNamed:
		return string(rune(id))
	}
	i := len(w.atoms.frozen) - 1
	for w.atoms.frozen[i].first > id {
		i--
	}
	layer := w.atoms.frozen[i]
	return layer.names[id-layer.first]
}

// FindAtom returns the atom with the given text, if there is one already.
func (w *World) FindAtom(name string) (cell.Cell, bool) {
	if len(name) <= utf8.UTFMax {
		if atom, ok := cell.CharNamed(name); ok {
			return atom, true
		}
	}
	for _, layer := range w.atoms.frozen {
		if atom, ok := layer.atoms[name]; ok {
			return atom, true
		}
	}
	atom, ok := w.atoms.own.atoms[name]
	return atom, ok
}

// Atom returns the atom with the given text, which it copies if the atom is new. It cannot fail,
// so call Afford before making a long text. The atom lasts only while a term, a clause or a Kept
// holds it, or until the world next runs Prolog code.
func (w *World) Atom(name string) cell.Cell {
	if atom, ok := w.FindAtom(name); ok {
		return atom
	}
	name = strings.Clone(name)
	t := &w.atoms
	id := t.own.end()
	if n := len(t.free); n > 0 {
		id, t.free = t.free[n-1], t.free[:n-1]
		t.own.names[id-t.own.first] = name
	} else {
		t.own.names = append(t.own.names, name)
	}
	if t.own.atoms == nil {
		t.own.atoms = map[string]cell.Cell{}
	}
	t.own.atoms[name] = cell.Atom(id)
	w.overdraw(atomBytes(name))
	w.addDebt(atomBytes(name))
	return cell.Atom(id)
}

// Pin keeps an atom from being reclaimed until unpin is called. Pins are undone last first.
func (w *World) Pin(atom cell.Cell) (unpin func()) {
	n := len(w.atoms.pinned)
	w.atoms.pinned = append(w.atoms.pinned, atom)
	return func() { w.atoms.pinned = w.atoms.pinned[:n] }
}

func atomBytes(name string) int64 { return int64(len(name)) + atomOverhead }

// reclaimAtoms frees the world's own atoms that are not marked.
func (w *World) reclaimAtoms(marked bitmap) {
	t := &w.atoms
	for _, id := range t.free {
		marked.set(int(id - t.own.first))
	}
	for i, name := range t.own.names {
		if !marked.has(i) {
			delete(t.own.atoms, name)
			t.own.names[i] = ""
			t.free = append(t.free, t.own.first+uint32(i))
			w.Release(atomBytes(name))
		}
	}
}
