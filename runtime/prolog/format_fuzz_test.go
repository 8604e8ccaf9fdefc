package prolog_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/lucas/lucas/runtime/prolog"
)

const formatFuzzProgram = `
value(0, a).         value(1, 'día ü').    value(2, 0).          value(3, -1234567).
value(4, 7).         value(5, 2.5).        value(6, -1.0e300).   value(7, 5.0e-324).
value(8, "text").    value(9, [104, 105]). value(10, f(X, X, _)). value(11, _).
value(12, []).       value(13, [quoted(true), max_depth(3)]).    value(14, write('a\nb')).
value(15, 0xD800).   value(16, 2147483647). value(17, 1 + 2).    value(18, 'a\tb\n').
value(19, X) :- X is 7 ^ 100.
value(20, X) :- X = f(X).
value(21, X) :- X = [a|X].
value(22, X) :- X is nan.
value(23, format('~t~w~9|', x)).

arguments(Picks, Arguments) :- maplist(picked, Picks, Arguments).
picked(Pick, Value) :- N is Pick mod 24, value(N, Value), !.
`

// FuzzFormat checks that a template gives text or an exception, and the same text on a stream as in an atom.
func FuzzFormat(f *testing.F) {
	for _, seed := range []struct{ template, picks string }{
		{"~w and ~q~n", "\x00\x01"}, {"~a~t~20|~s~`-t~8+~N", "\x01\x08"}, {"~2d ~D ~3I ~8r ~36R", "\x03\x13\x03\x04\x13"},
		{"~e ~3f ~g ~0f", "\x05\x06\x07\x13"}, {"~*c~i~~", "\x04\x04\x00"}, {"~p ~k ~W ~@", "\x14\x0a\x15\x0d\x17"},
		{"~t~w~t~11|~t~+", "\x12"}, {"~2147483647n", ""}, {"~t~2147483647|", ""}, {"~`", ""},
	} {
		f.Add(seed.template, []byte(seed.picks))
	}
	program, _, err := prolog.Compile(f.Context(), prolog.Text("values.pl", formatFuzzProgram),
		prolog.WithMaxMemory(1<<20), prolog.WithMaxOutput(1<<16), prolog.WithStableNames())
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, template string, picks []byte) {
		if !utf8.ValidString(template) || len(picks) > 64 {
			return
		}
		numbers := make([]int, len(picks))
		for i, pick := range picks {
			numbers[i] = int(pick)
		}
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
		defer cancel()
		inputs := prolog.Vars{"Template": template, "Picks": numbers}

		var printed strings.Builder
		_, printErr := prolog.Holds(ctx, must(program.With(prolog.WithOutput(&printed))),
			"arguments(Picks, _As), format(Template, _As)", inputs)
		if errors.Is(printErr, prolog.ErrOutputLimit) {
			return
		}
		text, err := prolog.First[string](ctx, program, "arguments(Picks, _As), format(atom(Text), Template, _As)", inputs)
		for _, err := range []error{printErr, err} {
			if _, thrown := errors.AsType[*prolog.Exception](err); err != nil && !thrown {
				t.Fatal(err)
			}
		}
		if (err == nil) != (printErr == nil) {
			t.Fatalf("to a stream: %v; to an atom: %v", printErr, err)
		}
		if err == nil && (text != printed.String() || !utf8.ValidString(text)) {
			t.Fatalf("to a stream: %q; to an atom: %q", printed.String(), text)
		}
	})
}
