package prolog

import (
	"io"
	"io/fs"
	"os"
	"sync"
)

// takingTurns gives a writer a lock that goes with it into every derived program.
func takingTurns(w io.Writer) io.Writer {
	if _, safe := w.(*os.File); safe || w == nil {
		return w
	}
	return &lockedWriter{to: w}
}

type lockedWriter struct {
	turn sync.Mutex
	to   io.Writer
}

// Stat lets the engine see a terminal behind the lock.
func (w *lockedWriter) Stat() (fs.FileInfo, error) {
	if file, ok := w.to.(interface{ Stat() (fs.FileInfo, error) }); ok {
		return file.Stat()
	}
	return nil, fs.ErrInvalid
}

func (w *lockedWriter) Write(data []byte) (int, error) {
	w.turn.Lock()
	defer w.turn.Unlock()
	return w.to.Write(data)
}
