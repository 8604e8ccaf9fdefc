package load

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/lucas/lucas/runtime/internal/syntax"
)

// Position is a place in a source. What is unknown is zero.
type Position struct {
	File         string
	Line, Column int
}

// String returns FILE:LINE:COL, without what is unknown.
func (p Position) String() string {
	var parts []string
	if p.File != "" {
		parts = append(parts, p.File)
	}
	for _, n := range []int{p.Line, p.Column} {
		if n > 0 {
			parts = append(parts, strconv.Itoa(n))
		}
	}
	return strings.Join(parts, ":")
}

// before puts the position, if it is known, in front of a message.
func (p Position) before(message string) string {
	if p == (Position{}) {
		return message
	}
	return p.String() + ": " + message
}

// Warning is something in a source that loads, but is probably a mistake.
type Warning struct {
	Pos           Position
	Kind, Message string
}

func (w Warning) String() string { return w.Pos.before("warning: " + w.Message) }

// The kinds of warning.
const (
	Singleton       = "singleton"
	Discontiguous   = "discontiguous"
	FailedDirective = "directive"
	Redefined       = "redefined"
	Undefined       = "undefined"
	Override        = "override"
	Unsupported     = "unsupported"
)

// SyntaxError is text that cannot be read.
type SyntaxError struct {
	Pos     Position
	Code    string // the argument of syntax_error/1
	Message string
	Excerpt string // the line, clipped, and below it a caret; empty for text from a stream
}

func (e *SyntaxError) Error() string { return e.Pos.before(e.Message) }

// NewSyntaxError places a reader's error in the named file.
func NewSyntaxError(file string, e *syntax.Error) *SyntaxError {
	return &SyntaxError{Position{file, e.Line, e.Column}, string(e.Code), e.Cause, excerpt(e.Source, e.Column)}
}

// excerpt returns the part of a line around a column, and a second line with a caret under it.
func excerpt(line string, column int) string {
	const before, after = 70, 30
	if strings.TrimSpace(line) == "" {
		return ""
	}
	var text, indent strings.Builder
	first := max(column-before, 1)
	if first > 1 {
		text.WriteString("...")
		indent.WriteString("   ")
	}
	at := 0
	for _, r := range line {
		if at++; at < first {
			continue
		}
		if at >= first+before+after {
			text.WriteString("...")
			break
		}
		if r != '\t' && !unicode.IsGraphic(r) {
			r = unicode.ReplacementChar // a control character could act on the terminal
		}
		text.WriteRune(r)
		if at < column {
			indent.WriteString(blankFor(r))
		}
	}
	return text.String() + "\n" + indent.String() + "^"
}

// blankFor returns white space that a terminal shows as wide as the character.
func blankFor(r rune) string {
	switch {
	case r == '\t':
		return "\t"
	case unicode.In(r, unicode.Mn, unicode.Me):
		return ""
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul),
		r >= 0x3000 && r <= 0x303e, r >= 0xff01 && r <= 0xff60, r >= 0x1f300 && r <= 0x1faff:
		return "  "
	}
	return " "
}
