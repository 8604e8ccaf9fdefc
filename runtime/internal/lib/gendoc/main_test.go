package main

import (
	"os"
	"strings"
	"testing"

	"github.com/lucas/lucas/runtime/internal/lib"
)

func TestPageIsCurrent(t *testing.T) {
	text, err := os.ReadFile("../../../../docs/predicates.md")
	if err != nil {
		t.Fatal(err)
	}
	if strings.ReplaceAll(string(text), "\r\n", "\n") != page(lib.Reference()) {
		t.Error("docs/predicates.md is stale: refresh it with `go generate ./runtime/internal/lib`")
	}
}

func TestPrologTextIsNotMarkup(t *testing.T) {
	entry := lib.Entry{Heads: []lib.Head{{Text: "(|)/2"}}, Doc: `a|b, \+ *x* <b> _Y_ sub_atom [a](b)`}
	got := page([]lib.Topic{{Title: "Odd, names", Entries: []lib.Entry{entry}}})
	for _, want := range []string{"(#odd-names)", "| `(\\|)/2` | " + `a\|b, \\+ \*x\* \<b> \_Y_ sub_atom [a\](b) |`} {
		if !strings.Contains(got, want) {
			t.Errorf("the page lacks %s:\n%s", want, got)
		}
	}
}
