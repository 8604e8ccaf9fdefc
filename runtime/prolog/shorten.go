package prolog

import (
	"math"
	"unicode/utf8"

	"github.com/lucas/lucas/runtime/internal/cell"
	"github.com/lucas/lucas/runtime/internal/machine"
)

// WithShortAnswers is for showing answers to a person. In an [Answer], a term whose text is longer
// than the given bytes is neither copied nor written out: its [Binding] has no Value, and a Text
// that stops there with "...". Zero or less means whole terms.
func WithShortAnswers(bytes int) Option {
	return Option{set: func(s *settings) { s.shortAnswers = min(bytes, math.MaxInt32-utf8.UTFMax) }}
}

// answerLength is what WithShortAnswers has set.
var answerLength = machine.NewState(func(*machine.World) *int { return new(int) })

// clipAnswer returns the start of a term's text, if the whole is too long for an answer.
func (n *namer) clipAnswer(c cell.Cell) (_ string, clipped bool) {
	limit := answerLength.Peek(n.m.World())
	if limit == nil || n.m.Deref(c).IsVar() || len(n.clip(c, *limit+utf8.UTFMax)) <= *limit {
		return "", false
	}
	return n.clip(c, *limit), true
}
