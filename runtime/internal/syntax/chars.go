package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// charClass is the part that a character plays outside quotes (ISO 6.5).
type charClass uint8

const (
	classIllegal charClass = iota
	classLayout
	classSymbol
	classSolo // punctuation, and the names ! and ;
	classQuote
	classPercent
	// The classes from here on continue a name or a variable.
	classLower
	classUpper
	classDigit
	classMark // accents and the digits of other scripts
)

func (c charClass) alphanumeric() bool { return c >= classLower }

// Stand-ins for a character.
const (
	endOfText   rune = -1
	invalidByte rune = -2
)

const byteOrderMark = '\ufeff'

// byteClass leaves the bytes outside ASCII illegal, which ends the loops that
// go byte by byte.
var byteClass = func() (table [256]charClass) {
	for class, members := range map[charClass]string{
		classLayout:  " \t\n\v\f\r",
		classSymbol:  `#$&*+-./:<=>?@^~\`,
		classSolo:    "!(),;[]{}|",
		classQuote:   "'\"`",
		classPercent: "%",
		classLower:   "abcdefghijklmnopqrstuvwxyz",
		classUpper:   "ABCDEFGHIJKLMNOPQRSTUVWXYZ_",
		classDigit:   "0123456789",
	} {
		for _, c := range members {
			table[c] = class
		}
	}
	return table
}()

func classOf(c rune) charClass {
	if uint32(c) < utf8.RuneSelf {
		return byteClass[c]
	}
	return unicodeClass(c)
}

func unicodeClass(c rune) charClass {
	switch {
	case c < 0, c == utf8.RuneError, isTypographicQuote(c):
		return classIllegal
	case unicode.IsUpper(c), unicode.IsTitle(c):
		return classUpper
	case unicode.IsLetter(c):
		return classLower
	case unicode.IsMark(c), unicode.IsNumber(c):
		return classMark
	case unicode.IsSpace(c), c == byteOrderMark, c == '\u200b':
		return classLayout
	case unicode.IsSymbol(c), unicode.IsPunct(c):
		return classSymbol
	}
	return classIllegal
}

func isTypographicQuote(c rune) bool { return strings.ContainsRune("‘’‚‛“”„‟", c) }

// digitValue returns the value of a digit in bases up to 36, or else 36.
func digitValue(c rune) int {
	switch {
	case '0' <= c && c <= '9':
		return int(c - '0')
	case 'a' <= c && c <= 'z':
		return int(c-'a') + 10
	case 'A' <= c && c <= 'Z':
		return int(c-'A') + 10
	}
	return 36
}

// The control characters that have an escape letter, and those letters.
const (
	controlChars   = "\a\b\f\n\r\t\v"
	controlLetters = "abfnrtv"
)

// IsVariableName reports whether name reads as a variable.
func IsVariableName(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return classOf(first) == classUpper && isAlphanumeric(name)
}

func isAlphanumeric(text string) bool {
	for _, c := range text {
		if !classOf(c).alphanumeric() {
			return false
		}
	}
	return true
}
