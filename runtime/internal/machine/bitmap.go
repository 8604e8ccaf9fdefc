package machine

import (
	"iter"
	"math/bits"
)

// bitmap is a set of small numbers.
type bitmap []uint64

// cleared returns an empty set with room for the numbers up to n, reusing b if it can.
func (b bitmap) cleared(n int) bitmap {
	words := n/64 + 1
	if words > cap(b) {
		return make(bitmap, words)
	}
	clear(b[:words])
	return b[:words]
}

func (b bitmap) has(i int) bool { return b[i>>6]&(1<<(i&63)) != 0 }
func (b bitmap) set(i int)      { b[i>>6] |= 1 << (i & 63) }

// add puts i in the set, and reports whether it is new there.
func (b bitmap) add(i int) bool {
	word, bit := &b[i>>6], uint64(1)<<(i&63)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}

// all yields the members in rising order.
func (b bitmap) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range b {
			for ; word != 0; word &= word - 1 {
				if !yield(i<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
