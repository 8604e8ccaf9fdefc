package stream

import (
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"
)

// A Console is the host's standard input, output and error. Any number of tables may share one, from
// any goroutines: writes take turns, and input that one table read ahead goes to the next.
type Console struct {
	input          *source
	output, errors io.Writer
	terminal       bool
}

// NewConsole wraps the host's streams. A nil input is empty, and a nil writer discards.
// Output to a terminal is delivered line by line.
func NewConsole(input io.Reader, output, errors io.Writer) *Console {
	turn := new(sync.Mutex)
	shared := func(w io.Writer) io.Writer {
		if w == nil {
			return io.Discard
		}
		return sharedWriter{turn, w}
	}
	if input == nil {
		input = strings.NewReader("")
	}
	return &Console{newSource(input), shared(output), shared(errors), isTerminal(output)}
}

// noConsole stands in where the host granted none.
var noConsole = NewConsole(nil, nil, nil)

type sharedWriter struct {
	turn *sync.Mutex
	to   io.Writer
}

func (w sharedWriter) Write(data []byte) (int, error) {
	w.turn.Lock()
	defer w.turn.Unlock()
	return w.to.Write(data)
}

// isTerminal takes any character device but the null device for a terminal.
func isTerminal(w io.Writer) bool {
	file, ok := w.(interface{ Stat() (fs.FileInfo, error) })
	if !ok {
		return false
	}
	info, err := file.Stat()
	if err != nil || info.Mode()&fs.ModeCharDevice == 0 {
		return false
	}
	null, err := os.Stat(os.DevNull)
	return err != nil || !os.SameFile(info, null)
}
