// Package fullstop finds where a query ends, in text that comes line by line and may hold syntax errors.
package fullstop

import "strings"

// A Scanner knows just enough of Prolog's tokens to find the full stop.
type Scanner struct {
	// Begun is true once there has been anything but layout and comments.
	Begun bool

	inComment bool
	quote     byte // the open quote, or 0
}

// Scan reads one line, and returns what follows the full stop if it is there.
func (s *Scanner) Scan(text string) (rest string, found bool) {
	for text != "" {
		s.Begun = s.Begun || !s.inComment && text[0] > ' ' && text[0] != '%' && !strings.HasPrefix(text, "/*")
		switch c := text[0]; {
		case s.inComment:
			var closed bool
			_, text, closed = strings.Cut(text, "*/")
			s.inComment = !closed
		case s.quote != 0:
			if c == s.quote {
				s.quote = 0
			}
			text = skipCharacter(text)
		case c == '%':
			return "", false
		case c == '\'' || c == '"' || c == '`':
			s.quote, text = c, text[1:]
		case strings.HasPrefix(text, "/*"):
			s.inComment, text = true, text[2:]
		case c == '.' && (len(text) == 1 || strings.IndexByte(" \t\r%", text[1]) >= 0):
			return text[1:], true
		case strings.IndexByte(symbolCharacters, c) >= 0:
			text = strings.TrimLeft(text, symbolCharacters)
		case isWordByte(c):
			text = skipWord(text)
		default:
			text = text[1:]
		}
	}
	return "", false
}

const (
	symbolCharacters = `#$&*+-./:<=>?@^~\`
	decimalDigits    = "0123456789"
)

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// skipWord skips a name, a variable or a number, in which a quote (0'a, 16'ff)
// opens nothing.
func skipWord(text string) string {
	if rest, ok := strings.CutPrefix(text, "0'"); ok && rest != "" {
		if strings.HasPrefix(rest, "''") {
			return rest[2:]
		}
		return skipCharacter(rest)
	}
	if rest := strings.TrimLeft(text, decimalDigits); len(rest) < len(text) && len(rest) > 1 && rest[0] == '\'' && isWordByte(rest[1]) {
		text = rest[1:]
	}
	for text != "" && isWordByte(text[0]) {
		text = text[1:]
	}
	return text
}

// skipCharacter skips one byte or one escape sequence.
func skipCharacter(text string) string {
	if text[0] != '\\' || len(text) == 1 {
		return text[1:]
	}
	switch c := text[1]; {
	case c == 'x':
		return strings.TrimPrefix(strings.TrimLeft(text[2:], decimalDigits+"abcdefABCDEF"), `\`)
	case '0' <= c && c <= '7':
		return strings.TrimPrefix(strings.TrimLeft(text[1:], decimalDigits), `\`)
	}
	return text[2:]
}
