package cli

import (
	"io"
	"os"

	"golang.org/x/term"
)

// isTerminal reports whether a command's input or output is a terminal.
func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// useColour reports whether what is written to w may be coloured.
func useColour(w io.Writer) bool {
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && isTerminal(w)
}

// colour is the parameter of an ANSI escape sequence.
type colour string

const (
	red    colour = "1;31"
	yellow colour = "1;33"
)

// paint returns the text in the colour, if w takes colour.
func (c colour) paint(w io.Writer, text string) string {
	if !useColour(w) {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[0m"
}
