package lib

import (
	"strings"

	"github.com/lucas/lucas/runtime/internal/cell"
	"github.com/lucas/lucas/runtime/internal/machine"
	"github.com/lucas/lucas/runtime/internal/syntax"
)

// scanner finds a file's atoms and the text of each of its predicates, in a small part of the time
// that reading it would take. It relies on the layout that the package comment lays down.
type scanner struct {
	base  *machine.BaseBuilder
	text  string
	at    int
	notes map[cell.Functor]note
	found []machine.LibraryPredicate
}

// note is what the comments and directives say of a predicate.
type note struct {
	properties machine.Property
	visible    bool
	meta       string
}

func (s *scanner) scanFile(text string) {
	s.text, s.at, s.found = text, 0, s.found[:0]
	clear(s.notes)
	var documented []cell.Functor
	start := 0
	for s.at < len(text) {
		line, _, _ := strings.Cut(text[s.at:], "\n")
		if !strings.HasPrefix(line, "%") {
			documented = documented[:0]
		}
		switch from := s.at; {
		case strings.HasPrefix(line, "%! "):
			name, arity := indicator(strings.TrimSpace(line[len("%! "):]))
			f := cell.NewFunctor(s.base.Atom(name), arity)
			documented, s.notes[f] = append(documented, f), note{visible: true, meta: s.notes[f].meta}
		case strings.HasPrefix(line, "%  ISO "):
			for _, f := range documented {
				s.notes[f] = note{machine.Locked, true, s.notes[f].meta}
			}
		case strings.HasPrefix(line, ":- "):
			s.scanTerm()
			s.directive(text[from+len(":- ") : s.at])
			continue
		case line != "" && line[0] != '%':
			if f := s.scanTerm(); len(s.found) == 0 || s.found[len(s.found)-1].Functor != f {
				start, s.found = from, append(s.found, machine.LibraryPredicate{Functor: f})
			}
			p := &s.found[len(s.found)-1]
			p.Clauses, p.Text = p.Clauses+1, text[start:s.at]
			continue
		}
		s.at += len(line) + 1
	}
	for i := range s.found {
		p := &s.found[i]
		n := s.notes[p.Functor]
		if p.Properties, p.Meta = p.Properties|n.properties, n.meta; !n.visible {
			p.Properties |= machine.Private
		}
		s.base.AddLibrary(p)
	}
}

// directive notes a dynamic/1 or meta_predicate/1 directive.
func (s *scanner) directive(text string) {
	if indicator, ok := strings.CutPrefix(text, "dynamic('"); ok {
		name, arity, _ := strings.Cut(indicator, "'/")
		f := cell.NewFunctor(s.base.Atom(name), int(arity[0]-'0'))
		s.found = append(s.found, machine.LibraryPredicate{Functor: f, Properties: machine.Dynamic})
		return
	}
	for rest := text[len("meta_predicate("):]; strings.Contains(rest, "("); {
		var name, specs string
		name, rest, _ = strings.Cut(rest, "(")
		specs, rest, _ = strings.Cut(rest, ")")
		var meta []byte
		for spec := range strings.SplitSeq(specs, ",") {
			kind := strings.TrimSpace(spec)[0]
			if !strings.ContainsRune("0123456789:^/", rune(kind)) {
				kind = '?'
			}
			meta = append(meta, kind)
		}
		f := cell.NewFunctor(s.base.Atom(strings.Trim(name, ", \n'")), len(meta))
		n := s.notes[f]
		n.meta = string(meta)
		s.notes[f] = n
	}
}

const (
	wordChar = 1 << iota
	symbolChar
)

var charKinds = func() (kinds [256]uint8) {
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_" {
		kinds[c] = wordChar
	}
	for _, c := range `+-*/\^<>=~:.?@#&$` {
		kinds[c] = symbolChar
	}
	return kinds
}()

// scanTerm makes the atoms of the next term, passes it and its line, and returns its head's functor.
func (s *scanner) scanTerm() cell.Functor {
	var name cell.Cell
	arity, depth, inHead := 0, 0, true
	for text := s.text; ; {
		from, c := s.at, text[s.at]
		var atom cell.Cell
		switch s.at++; {
		case c == ' ' || c == '\n':
			inHead = inHead && depth > 0
		case c == '0' && text[s.at] == '\'':
			if s.at += 2; text[s.at-1] == '\\' || text[s.at-1] == '\'' {
				s.at++
			}
		case charKinds[c] != 0:
			for charKinds[text[s.at]] == charKinds[c] {
				s.at++
			}
			if c == '.' && s.at == from+1 && (text[s.at] == '\n' || text[s.at] == ' ') {
				s.at += strings.IndexByte(text[s.at:], '\n') + 1
				return cell.NewFunctor(name, arity)
			}
			if c >= 'a' || charKinds[c] == symbolChar {
				atom = s.base.Atom(text[from:s.at])
			}
		case c == '\'' || c == '"':
			if quoted := s.scanQuoted(c); c == '\'' {
				atom = s.base.Atom(quoted)
			}
		case c == '%':
			s.at += strings.IndexByte(text[s.at:], '\n')
		case c == '(' || c == '[' || c == '{' || c == ',':
			if c != ',' {
				depth++
			}
			if inHead && depth == 1 {
				arity++
			}
		case c == ')' || c == ']' || c == '}':
			depth--
		}
		if name == 0 {
			name = atom
		}
	}
}

// scanQuoted passes the rest of a quoted token, and returns its text if it is an atom.
func (s *scanner) scanQuoted(quote byte) string {
	from, plain := s.at-1, true
	for ; s.text[s.at] != quote || s.text[s.at+1] == quote; s.at++ {
		if s.text[s.at] == '\\' || s.text[s.at] == quote {
			s.at, plain = s.at+1, false
		}
	}
	if s.at++; plain || quote != '\'' {
		return s.text[from+1 : s.at-1]
	}
	name, _ := syntax.NewReader[string](s.text[from:s.at], atomText{}, syntax.ReadOptions{}).ReadWhole()
	return name // a fault shows when the predicate is read
}

// atomText reads one atom as its name.
type atomText struct{ syntax.Builder[string] }

func (atomText) Atom(name string) (string, error) { return strings.Clone(name), nil }

// indicator returns the predicate that a head such as append(?A, ?B, ?C) or digits(-Ds)// is for.
func indicator(head string) (name string, arity int) {
	head, grammar := strings.CutSuffix(head, "//")
	name, args, compound := strings.Cut(head, "(")
	if compound {
		arity = strings.Count(args, ",") + 1
	}
	if grammar {
		arity += 2
	}
	return name, arity
}
