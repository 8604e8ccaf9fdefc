package stream

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"
)

// maxEmptyReads is how often a reader may return nothing before it is taken to be broken.
const maxEmptyReads = 100

// A source reads from a host's reader in a way that a context can cut short.
//
// Nothing interrupts a Read, so one that may block runs in a goroutine. If the caller gives up, that
// Read stays pending and its result goes to the next caller. There is thus at most one goroutine for
// a source, and it ends when the reader yields or is closed.
type source struct {
	reader io.Reader
	blocks bool // whether reader may wait for input

	mu      sync.Mutex
	unread  []byte
	err     error         // follows unread
	pending chan struct{} // closed when the Read under way ends
	gaveUp  bool          // the caller that it was made for has been cancelled
}

func newSource(reader io.Reader) *source {
	blocks := true
	switch r := reader.(type) {
	case *strings.Reader, *bytes.Reader, *bytes.Buffer:
		blocks = false
	case fs.File:
		info, err := r.Stat()
		blocks = err != nil || !info.Mode().IsRegular()
	}
	return &source{reader: reader, blocks: blocks}
}

// read returns some bytes or an error, never both.
func (s *source) read(ctx context.Context, into []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for {
		if err := ctx.Err(); err != nil {
			s.gaveUp = true
			return 0, err
		}
		if len(s.unread) > 0 {
			n := copy(into, s.unread)
			s.unread = s.unread[n:]
			return n, nil
		}
		if s.gaveUp && errors.Is(s.err, context.Canceled) {
			s.err = nil // the reader was cancelled along with that caller, and this one is not
		}
		if err := s.err; err != nil {
			s.err = nil
			return 0, err
		}
		if !s.blocks {
			n, err := readSome(s.reader, into)
			if n == 0 {
				return 0, err
			}
			s.err = err
			return n, nil
		}
		if s.pending == nil {
			s.pending, s.gaveUp = make(chan struct{}), false
			go s.readPending(len(into))
		}
		pending := s.pending
		s.mu.Unlock()
		select {
		case <-pending:
		case <-ctx.Done():
		}
		s.mu.Lock()
	}
}

func (s *source) readPending(size int) {
	data := make([]byte, size)
	n, err := readSome(s.reader, data)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unread, s.err = append(s.unread, data[:n]...), err
	close(s.pending)
	s.pending = nil
}

// readSome turns a panic into an error, since the host could not recover one in our goroutine.
func readSome(reader io.Reader, into []byte) (n int, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			n, err = 0, fmt.Errorf("the reader panicked: %v", cause)
		}
	}()
	for range maxEmptyReads {
		if n, err := reader.Read(into); n > 0 || err != nil {
			return len(into[:n]), err
		}
	}
	return 0, io.ErrNoProgress
}

// giveBack returns look-ahead that was not consumed.
func (s *source) giveBack(data []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unread = append(bytes.Clone(data), s.unread...)
}
