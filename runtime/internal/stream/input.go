package stream

import (
	"bytes"
	"io"
	"slices"
	"unicode/utf8"
)

// readSize is how much input is asked for at a time.
const readSize = 4 << 10

// End says where an input stream stands relative to its end.
type End uint8

// The values of the property end_of_stream.
const (
	NotAtEnd End = iota
	AtEnd
	PastEnd
)

// EOFAction is what reading past the end does.
func (s *Stream) EOFAction() EOFAction { return s.eofAction }

// SetEOFAction changes what reading past the end does.
func (s *Stream) SetEOFAction(action EOFAction) { s.eofAction = action }

// BeginRead applies the stream's EOFAction if its end has been passed. A caller that reads with
// Peek and Discard calls it first; the other methods call it themselves.
func (s *Stream) BeginRead() error {
	if !s.past {
		return nil
	}
	switch s.eofAction {
	case EOFError:
		return ErrPastEnd
	case EOFReset:
		s.past, s.drained = false, false
	}
	return nil
}

// PassEnd records that the program has been handed end_of_file by a caller of Peek.
func (s *Stream) PassEnd() { s.past = true }

// Peek returns the next n bytes without consuming them; text comes as UTF-8. They are valid until the
// next read. If there are fewer, the error says why: io.EOF, the error of the table's context, a
// *WriteError from flushing the prompt, or the reader's own.
func (s *Stream) Peek(n int) ([]byte, error) {
	if n <= len(s.buf)-s.next {
		return s.buf[s.next : s.next+n], nil
	}
	for len(s.buf)-s.next < n {
		if err := s.fill(); err != nil {
			return s.buf[s.next:], err
		}
	}
	return s.buf[s.next : s.next+n], nil
}

// Buffered is the number of bytes that Peek can return without reading.
func (s *Stream) Buffered() int { return len(s.buf) - s.next }

// Discard consumes n bytes, or as many as there are, with Peek's error.
func (s *Stream) Discard(n int) (int, error) {
	left := n
	for left > s.Buffered() {
		left -= s.Buffered()
		s.next = len(s.buf)
		if err := s.fill(); err != nil {
			return n - left, err
		}
	}
	s.next += left
	return n, nil
}

// PeekByte returns the next byte without consuming it, or io.EOF.
func (s *Stream) PeekByte() (byte, error) {
	if err := s.BeginRead(); err != nil {
		return 0, err
	}
	ahead, err := s.Peek(1)
	if err != nil {
		return 0, err
	}
	return ahead[0], nil
}

// ReadByte consumes a byte. Returning io.EOF passes the end of the stream.
func (s *Stream) ReadByte() (byte, error) {
	b, err := s.PeekByte()
	switch err {
	case nil:
		s.next++
	case io.EOF:
		s.past = true
	}
	return b, err
}

// PeekRune returns the next character and its size without consuming it, or io.EOF. A byte that
// starts no character gives ErrEncoding and the size 1.
func (s *Stream) PeekRune() (rune, int, error) {
	if b, err := s.PeekByte(); err != nil {
		return 0, 0, err
	} else if b < utf8.RuneSelf {
		return rune(b), 1, nil
	}
	for !utf8.FullRune(s.buf[s.next:]) {
		if err := s.fill(); err == io.EOF {
			break
		} else if err != nil {
			return 0, 0, err
		}
	}
	r, size := utf8.DecodeRune(s.buf[s.next:])
	if size == 1 {
		return r, size, ErrEncoding
	}
	return r, size, nil
}

// ReadRune consumes what PeekRune returns. Returning io.EOF passes the end of the stream.
func (s *Stream) ReadRune() (rune, int, error) {
	r, size, err := s.PeekRune()
	s.next += size
	if err == io.EOF {
		s.past = true
	}
	return r, size, err
}

// End tells where the stream stands. Unless wait is set, a source that could keep the caller
// waiting is not asked, and is taken to have more.
func (s *Stream) End(wait bool) (End, error) {
	switch {
	case !s.IsInput():
		return NotAtEnd, nil
	case s.past:
		return PastEnd, nil
	case !wait && !s.drained && s.source.blocks:
		return NotAtEnd, nil
	}
	_, err := s.Peek(1)
	if err == io.EOF {
		return AtEnd, nil
	}
	return NotAtEnd, err
}

// fill reads more look-ahead. The end is remembered, so that a terminal is asked for it only once.
func (s *Stream) fill() error {
	if s.drained {
		return io.EOF
	}
	if s.id == inputID || s.source.blocks {
		if err := s.table.flushConsole(); err != nil {
			return err
		}
	}
	s.count()
	kept := copy(s.buf, s.buf[s.next:])
	s.buf, s.next, s.counted = slices.Grow(s.buf[:kept], readSize), 0, 0

	n, err := s.source.read(s.table.context(), s.buf[kept:kept+readSize])
	s.buf = s.buf[:kept+n]
	if s.latin1 {
		s.buf = append(s.buf[:kept], fromLatin1(s.buf[kept:])...)
	}
	if err != nil {
		s.drained = err == io.EOF
		return err
	}
	if s.checkBOM {
		return s.skipBOM()
	}
	return nil
}

// skipBOM drops a byte order mark from the start of the look-ahead.
func (s *Stream) skipBOM() error {
	if len(s.buf) < len(utf8BOM) && bytes.HasPrefix([]byte(utf8BOM), s.buf) {
		if err := s.fill(); err != io.EOF {
			return err
		}
	}
	s.checkBOM = false
	if bytes.HasPrefix(s.buf, []byte(utf8BOM)) {
		s.next, s.counted = len(utf8BOM), len(utf8BOM)
		s.pos.Bytes += int64(len(utf8BOM))
	}
	return nil
}
