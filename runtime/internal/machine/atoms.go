package machine

import (
	"errors"
	"hash/maphash"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lucas/lucas/runtime/internal/cell"
)

// atomOverhead is what an atom costs beside its text.
const atomOverhead = 48

// atomLayer names a run of atom numbers. It finds them through a table of its own, which takes a
// fifth of a Go map's memory, and lets one hash serve every layer (BenchmarkConsultFacts).
type atomLayer struct {
	first  uint32
	names  []string // "" for a number that is free; the atom '' is in no layer
	places []uint32 // hashed; see entry
}

// atomTable is the layers of an image, lowest numbers first, and the world's own above them.
type atomTable struct {
	frozen []*atomLayer
	own    atomLayer
	free   []uint32 // numbers in own that were reclaimed
	pinned []cell.Cell
}

var (
	atomSeed  = maphash.MakeSeed()
	emptyAtom = cell.Known("")
)

func hashName(name string) uint64 { return maphash.String(atomSeed, name) }

func (l *atomLayer) end() uint32 { return l.first + uint32(len(l.names)) }
func (l *atomLayer) weight() int { return len(l.names) }

// entry returns what the table holds for the name at index i: i+1, and in the bits to spare some of
// the hash, which save most looks at other names. A free place holds zero.
func (l *atomLayer) entry(i uint32, hash uint64) uint32 { return uint32(hash>>32)&^l.mask() | (i + 1) }

func (l *atomLayer) mask() uint32 { return uint32(len(l.places) - 1) }

// place returns where the name is in the table, or else where it would go.
func (l *atomLayer) place(name string, hash uint64) *uint32 {
	for i, mask := uint32(hash), l.mask(); ; i++ {
		place := &l.places[i&mask]
		if *place == 0 || (*place^uint32(hash>>32))&^mask == 0 && l.names[*place&mask-1] == name {
			return place
		}
	}
}

func (l *atomLayer) find(name string, hash uint64) (cell.Cell, bool) {
	if len(l.places) == 0 {
		return 0, false
	}
	place := *l.place(name, hash)
	return cell.Atom(l.first + place&l.mask() - 1), place != 0
}

// rehash makes the table anew, with room for that many names.
func (l *atomLayer) rehash(room int) *atomLayer {
	l.places = make([]uint32, 2<<bits.Len(uint(max(room, 1)-1)))
	for i, name := range l.names {
		if name == "" {
			continue
		}
		hash := hashName(name)
		at := uint32(hash)
		for l.places[at&l.mask()] != 0 {
			at++
		}
		l.places[at&l.mask()] = l.entry(uint32(i), hash)
	}
	return l
}

// grow makes room for that many more names.
func (l *atomLayer) grow(more int) {
	l.names = append(make([]string, 0, len(l.names)+more), l.names...)
	l.rehash(cap(l.names))
}

func mergeAtoms(lower, upper *atomLayer) *atomLayer {
	merged := &atomLayer{first: lower.first, names: slices.Concat(lower.names, upper.names)}
	return merged.rehash(len(merged.names))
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
	atom, _, ok := w.findAtom(name)
	return atom, ok
}

func (w *World) findAtom(name string) (atom cell.Cell, hash uint64, ok bool) {
	if name == "" {
		return emptyAtom, 0, true
	}
	if len(name) == 1 || name[0] >= utf8.RuneSelf {
		if atom, ok = cell.CharNamed(name); ok {
			return atom, 0, true
		}
	}
	hash = hashName(name)
	for _, layer := range w.atoms.frozen {
		if atom, ok = layer.find(name, hash); ok {
			return atom, hash, true
		}
	}
	atom, ok = w.atoms.own.find(name, hash)
	return atom, hash, ok
}

// Atom returns the atom with the given text, which it copies if the atom is new. It cannot fail,
// so call Afford before making a long text. The atom lasts only while a term, a clause or a Kept
// holds it, or until the world next runs Prolog code.
func (w *World) Atom(name string) cell.Cell {
	atom, hash, ok := w.findAtom(name)
	if !ok {
		atom = w.newAtom(strings.Clone(name), hash)
	}
	return atom
}

func (w *World) newAtom(name string, hash uint64) cell.Cell {
	t := &w.atoms
	id := t.own.end()
	if n := len(t.free); n > 0 {
		id, t.free = t.free[n-1], t.free[:n-1]
		t.own.names[id-t.own.first] = name
	} else {
		if len(t.own.names) == cap(t.own.names) {
			t.own.grow(max(len(t.own.names), 4))
		}
		t.own.names = append(t.own.names, name)
	}
	*t.own.place(name, hash) = t.own.entry(id-t.own.first, hash)
	w.overdraw(atomBytes(name))
	w.addDebt(atomBytes(name))
	return cell.Atom(id)
}

// pinBall keeps the atoms of an error, if that is an exception, until unpin is called.
// Pins are undone last first.
func (w *World) pinBall(err error) (unpin func()) {
	n := len(w.atoms.pinned)
	if thrown, ok := errors.AsType[*Exception](err); ok {
		w.atoms.pinned = append(w.atoms.pinned, thrown.Ball...)
	}
	return func() { w.atoms.pinned = w.atoms.pinned[:n] }
}

func atomBytes(name string) int64 { return int64(len(name)) + atomOverhead }

// reclaimAtoms frees the world's own atoms that are not marked.
func (w *World) reclaimAtoms(marked bitmap) {
	t, freed := &w.atoms, len(w.atoms.free)
	for i, name := range t.own.names {
		if name != "" && !marked.has(i) {
			t.own.names[i] = ""
			t.free = append(t.free, t.own.first+uint32(i))
			w.Release(atomBytes(name))
		}
	}
	if len(t.free) > freed {
		t.own.rehash(cap(t.own.names))
	}
}
