package syntax

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"
)

// Stream is UTF-8 input with a little look-ahead, such as a bufio.Reader. If it
// also has that type's Buffered method, it is read in larger pieces.
type Stream interface {
	// Peek returns the next n bytes, or fewer and the reason: io.EOF at the end.
	Peek(n int) ([]byte, error)
	// Discard skips n bytes that Peek has returned.
	Discard(n int) (int, error)
}

// Budget is called now and then during long work, with the bytes of working
// memory in use. An error stops the work and is returned as it is. The memory
// is free again when the work ends.
type Budget func(bytes int) error

const (
	budgetStep  = 64 << 10 // bytes of text between calls of a Budget
	streamPiece = 128      // most bytes copied from a stream at once
)

// source is the text being read. For a stream it is the part that has been seen
// since the current term began, and it grows on demand.
type source struct {
	text string
	pos  int

	stream    Stream
	seen      strings.Builder // backs text, so that tokens can be substrings
	discarded int             // how much of text the stream has moved past
	exhausted bool

	conversion map[rune]rune // nil if characters are not converted
	budget     Budget
	failure    error // of the stream or the budget; it ends the reading

	placeOffset int // the offset of place in text
	place       Position
}

// charge reports bytes in use beside the text, and whether reading may go on.
func (s *source) charge(bytes int) bool {
	if s.failure == nil && s.budget != nil {
		s.failure = s.budget(bytes + s.seen.Cap())
	}
	return s.failure == nil
}

// extend adds to text, and waits for no more than one byte.
func (s *source) extend() bool {
	if s.stream == nil || s.exhausted || s.failure != nil {
		return false
	}
	// The last character seen may turn out to follow the term.
	s.discardTo(len(s.text) - utf8.UTFMax)
	held := len(s.text) - s.discarded
	want := held + 1
	if buffer, ok := s.stream.(interface{ Buffered() int }); ok {
		want = max(want, min(buffer.Buffered(), streamPiece))
	}
	bytes, err := s.stream.Peek(want)
	if len(bytes) <= held {
		s.exhausted = true
		if !errors.Is(err, io.EOF) {
			s.failure = err
		}
		return false
	}
	before := len(s.text)
	s.seen.Write(bytes[held:])
	s.text = s.seen.String()
	return before/budgetStep == len(s.text)/budgetStep || s.charge(0)
}

func (s *source) discardTo(offset int) {
	if offset <= s.discarded {
		return
	}
	if _, err := s.stream.Discard(offset - s.discarded); err != nil && s.failure == nil {
		s.failure = err
	}
	s.discarded = offset
}

// release leaves a stream just after the text that was used.
func (s *source) release() {
	if s.stream == nil {
		return
	}
	s.discardTo(s.pos)
	s.position(s.discarded)
	s.seen.Reset()
	s.text, s.pos, s.discarded, s.placeOffset, s.exhausted = "", 0, 0, 0, false
}

// position works out the place of an offset, which must not lie before the last
// one asked for.
func (s *source) position(offset int) Position {
	s.place = s.place.after(s.text[s.placeOffset:offset])
	s.placeOffset = offset
	return s.place
}

// raw returns the character at an offset, and the offset after it.
func (s *source) raw(offset int) (c rune, next int) {
	if offset >= len(s.text) && !s.extend() {
		return endOfText, offset
	}
	if b := s.text[offset]; b < utf8.RuneSelf {
		return rune(b), offset + 1
	}
	for !utf8.FullRuneInString(s.text[offset:]) {
		if !s.extend() {
			break
		}
	}
	c, width := utf8.DecodeRuneInString(s.text[offset:])
	if width == 1 {
		c = invalidByte
	}
	return c, offset + width
}

// at is like raw, after character conversion.
func (s *source) at(offset int) (c rune, next int) {
	if offset < len(s.text) && s.conversion == nil {
		if b := s.text[offset]; b < utf8.RuneSelf {
			return rune(b), offset + 1
		}
	}
	c, next = s.raw(offset)
	return s.convert(c), next
}

func (s *source) convert(c rune) rune {
	if to, ok := s.conversion[c]; ok {
		return to
	}
	return c
}

// char returns the converted character at an offset.
func (s *source) char(offset int) rune {
	c, _ := s.at(offset)
	return c
}

// slice returns the converted text between two offsets.
func (s *source) slice(from, to int) string {
	if s.conversion == nil {
		return s.text[from:to]
	}
	return strings.Map(s.convert, s.text[from:to])
}

// skip returns the end of the run, from offset, of characters whose class lies
// between low and high.
func (s *source) skip(offset int, low, high charClass) int {
	for {
		if s.conversion == nil {
			text := s.text
			for offset < len(text) && byteClass[text[offset]]-low <= high-low {
				offset++
			}
			if offset < len(text) && text[offset] < utf8.RuneSelf {
				return offset
			}
		}
		c, next := s.at(offset)
		if classOf(c)-low > high-low {
			return offset
		}
		offset = next
	}
}

func (s *source) skipAlphanumerics(offset int) int { return s.skip(offset, classLower, classMark) }

// skipLine returns the offset of the next newline, or of the end of the text.
func (s *source) skipLine(offset int) int {
	for {
		if i := strings.IndexByte(s.text[offset:], '\n'); i >= 0 {
			return offset + i
		}
		if offset = len(s.text); !s.extend() {
			return offset
		}
	}
}
