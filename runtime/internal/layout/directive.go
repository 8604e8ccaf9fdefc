// Package layout is the half of format/2 that knows nothing of terms: it splits a template into
// directives, spells numbers, and arranges text in columns.
package layout

import (
	"errors"
	"math"
	"strings"
	"unicode/utf8"
)

// Faults of a template.
var (
	ErrUnfinished = errors.New("the template ends inside a directive")
	ErrCount      = errors.New("the number in a directive is too large")
)

// MaxCount is the largest number that a directive takes.
const MaxCount = math.MaxInt32

// A Directive is what follows a tilde.
type Directive struct {
	Verb  rune
	Count int  // the number, or the code of the character after a back quote; -1 if there is none
	Star  bool // the count is to be taken from the arguments
}

// Or is the directive's count, or the given one if it has none.
func (d Directive) Or(count int) int {
	if d.Count < 0 {
		return count
	}
	return d.Count
}

// Parse reads the directive at the start of text, which is what follows a tilde.
func Parse(text string) (d Directive, rest string, err error) {
	d.Count = -1
	switch {
	case strings.HasPrefix(text, "*"):
		d.Star, text = true, text[1:]
	case strings.HasPrefix(text, "`"):
		fill, size := utf8.DecodeRuneInString(text[1:])
		d.Count, text = int(fill), text[1+size:]
	default:
		for ; text != "" && '0' <= text[0] && text[0] <= '9'; text = text[1:] {
			count := int64(d.Or(0))*10 + int64(text[0]-'0')
			if count > MaxCount {
				return d, "", ErrCount
			}
			d.Count = int(count)
		}
	}
	// A colon asks for the locale's digit groups, and the only locale has none.
	text = strings.TrimPrefix(text, ":")
	if text == "" {
		return d, "", ErrUnfinished
	}
	verb, size := utf8.DecodeRuneInString(text)
	d.Verb = verb
	return d, text[size:], nil
}
