package lib

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lucas/lucas/runtime/internal/cell"
	"github.com/lucas/lucas/runtime/internal/machine"
)

// helpBuiltin is '$help_text'(Name, Arity, Text). Arity may be unbound, and an empty Name asks for the topics.
var helpBuiltin = machine.Builtin{Name: "$help_text", Arity: 3, Run: func(m *machine.Machine, args []cell.Cell) (bool, error) {
	name, arity := m.Name(args[0]), args[1]
	text := helpText(name, func(head Head) bool {
		return head.Name == name && (arity.IsVar() || arity == cell.Int(head.Arity))
	})
	return m.Unify(args[2], m.Atom(text)), m.Poll(len(text))
}}

const helpWidth = 78

// helpText describes the predicates that match, or else the topic of that name, or else offers other names.
func helpText(name string, matches func(Head) bool) string {
	var out strings.Builder
	var titles, similar []string
	var topic *Topic
	lower := strings.ToLower(name)
	for _, t := range Reference() {
		titles = append(titles, t.Title)
		if strings.ToLower(t.Title) == lower {
			topic = &t
		}
		for _, entry := range t.Entries {
			if slices.ContainsFunc(entry.Heads, matches) {
				writeEntry(&out, t.Title, entry)
			}
			for _, head := range entry.Heads {
				if strings.Contains(head.Name, lower) {
					similar = append(similar, head.indicator())
				}
			}
		}
	}
	switch {
	case name == "":
		return "help(Name) describes a predicate, and help('Topic') lists one of these:\n" + wrapped(strings.Join(titles, "; ")+".")
	case out.Len() > 0:
		return out.String()
	case topic != nil:
		return topicHelp(topic)
	case len(similar) > 0:
		return "There is no such predicate or topic. See:\n" + wrapped(strings.Join(similar, ", "))
	}
	return "There is no such predicate or topic. help/0 lists the topics.\n"
}

func (h Head) indicator() string { return fmt.Sprintf("%s/%d", h.Name, h.Arity) }

func writeEntry(out *strings.Builder, title string, entry Entry) {
	if out.Len() > 0 {
		out.WriteString("\n")
	}
	for _, head := range entry.Heads {
		out.WriteString(head.Text + "\n")
	}
	if entry.ISO != "" {
		title += "; ISO " + entry.ISO
	}
	out.WriteString(wrapped(entry.Doc) + wrapped("("+title+")"))
}

func topicHelp(topic *Topic) string {
	var names []string
	for _, entry := range topic.Entries {
		for _, head := range entry.Heads {
			names = append(names, head.indicator())
		}
	}
	return topic.Title + "\n" + wrapped(topic.Intro) + wrapped(strings.Join(names, ", "))
}

// wrapped fills indented lines with the words of a text.
func wrapped(text string) string {
	const indent = "   "
	var out strings.Builder
	line := indent
	for word := range strings.FieldsSeq(text) {
		if line != indent && len(line)+1+len(word) > helpWidth {
			out.WriteString(line + "\n")
			line = indent
		}
		line += " " + word
	}
	if line != indent {
		out.WriteString(line + "\n")
	}
	return out.String()
}
