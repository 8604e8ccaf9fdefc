package cli

import (
	"bytes"
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/lucas/lucas/runtime/prolog"
)

// screen is the top level's standard output: what the program writes, and the answers.
type screen struct {
	answers textAnswers
	err     error // the first failure to write

	turn sync.Mutex // the program's reads, which ask for the open line, have a goroutine of their own
	line []byte     // the start of a line that the program has not ended
}

// longestPrompt bounds what is remembered of an open line.
const longestPrompt = 200

func (s *screen) Write(text []byte) (int, error) {
	s.turn.Lock()
	defer s.turn.Unlock()
	rest := text
	if i := bytes.LastIndexByte(text, '\n'); i >= 0 {
		s.line, rest = s.line[:0], text[i+1:]
	}
	s.line = append(s.line, rest[:min(len(rest), longestPrompt-len(s.line))]...)
	n, err := s.answers.Write(text)
	return n, s.note(err)
}

func (s *screen) Stat() (fs.FileInfo, error) { return s.answers.Stat() }

func (s *screen) note(err error) error {
	if s.err == nil {
		s.err = err
	}
	return err
}

// takeLine returns the open line, which the caller will end.
func (s *screen) takeLine() string {
	s.turn.Lock()
	defer s.turn.Unlock()
	line := string(s.line)
	s.line, s.answers.midLine = s.line[:0], false
	return line
}

func (s *screen) endLine() {
	if s.takeLine() != "" {
		_, _ = s.Write([]byte{'\n'}) // it notes its own error
	}
}

func (s *screen) answer(answer prolog.Answer) error {
	for _, bindings := range [][]prolog.Binding{answer.Bindings, answer.Constraints} {
		for i := range bindings {
			bindings[i].Text = shortened(bindings[i].Text)
		}
	}
	s.endLine()
	return s.note(s.answers.answer(answer))
}

func (s *screen) failure() error {
	s.endLine()
	return s.note(s.answers.end(exitFailed))
}

// shortened leaves out the middle of a term that would fill the screen.
func shortened(text string) string {
	const longest, front, back = 2000, 600, 120
	if utf8.RuneCountInString(text) <= longest {
		return text
	}
	from, to := front, len(text)-back
	for !utf8.RuneStart(text[from]) {
		from--
	}
	for !utf8.RuneStart(text[to]) {
		to++
	}
	// A number that is cut in two would read as another.
	if i := strings.LastIndexByte(text[:from], ','); i > from/2 {
		from = i + 1
	}
	if i := strings.IndexByte(text[to:], ','); i >= 0 && i < back/2 {
		to += i
	}
	return fmt.Sprintf("%s ...(%d more characters)... %s", text[:from], utf8.RuneCountInString(text[from:to]), text[to:])
}
