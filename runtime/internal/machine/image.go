package machine

import "sync"

// Image is a frozen world. Any number of goroutines may share it.
type Image struct {
	flags      Flags
	atoms      func() []*atomLayer
	nextAtom   uint32
	procs      procTable
	generation uint64
	states     []any
}

// Freeze turns the world into an image, at a cost that follows what the world changed.
// Its machines must be closed. Afterwards the world may only be closed.
func (w *World) Freeze() *Image {
	im := &Image{
		flags:      w.Flags,
		atoms:      w.image.atoms,
		nextAtom:   w.atoms.own.end(),
		procs:      w.procs.freeze(),
		generation: w.generation,
		states:     make([]any, len(inherited)),
	}
	if own := w.atoms.own; len(own.names) > 0 {
		// Merging waits for the first use, and is shared by every image derived from this one.
		frozen := w.atoms.frozen
		im.atoms = sync.OnceValue(func() []*atomLayer {
			// The base stays apart: merging would let text read as cell.System.
			return append(frozen[:1:1], stack(frozen[1:], &own, (*atomLayer).weight, mergeAtoms)...)
		})
	}
	copy(im.states, w.image.states)
	for i, state := range w.states {
		if state != nil && inherited[i] {
			im.states[i], w.states[i] = state, nil
		}
	}
	return im
}

// stack puts a frozen layer on top of others, and merges layers until each is much lighter than
// the one below. There are then few to search, and an entry is copied only a few times in its life.
func stack[L any](below []L, top L, weight func(L) int, merge func(lower, upper L) L) []L {
	n := len(below)
	for ; n > 0 && weight(top)*4 >= weight(below[n-1]); n-- {
		top = merge(below[n-1], top)
	}
	return append(below[:n:n], top)
}
