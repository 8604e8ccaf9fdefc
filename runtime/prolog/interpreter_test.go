package prolog_test

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/lucas/lucas/runtime/prolog"
	"github.com/lucas/lucas/runtime/term"
)

func TestPlaceholders(t *testing.T) {
	p := prolog.New(nil, nil)
	is(t, p.Exec("a(?). b('?', ?). :- assertz(c(?)).", 1, []int{2}, term.Atom("three")), nil)
	is(t, p.Exec("d(?)."), nil)
	holds(t, p, "a(1), b(?, [2]), c(three), d(?)", true)
	mentions(t, p.Exec("e(?, ?).", 1), "more placeholders than the 1 arguments")
	mentions(t, p.Exec("e(?).", 1, 2), "1 placeholders for 2 arguments")
	mentions(t, p.QuerySolution("a(?).", 1, 2).Err(), "1 placeholders for 2 arguments")
	mentions(t, p.QuerySolution("a(?).", make(chan int)).Err(), "argument 1")
}

func TestStringsFollowTheFlag(t *testing.T) {
	for flag, want := range map[string]prolog.TermString{"chars": "[o,k]", "codes": "[111,107]", "atom": "ok"} {
		var row struct {
			Term        prolog.TermString
			Text, Empty string
		}
		p := prolog.New(nil, nil, prolog.WithFlag("double_quotes", flag))
		is(t, p.QuerySolution("Term = ?, Text = Term, Empty = ?.", "ok", "").Scan(&row), nil)
		equal(t, []string{string(row.Term), row.Text, row.Empty}, []string{string(want), "ok", ""})
	}
}

func TestExecAddsButAFileIsReplaced(t *testing.T) {
	p := prolog.New(nil, nil)
	for _, text := range []string{"n(1).", "n(2)."} {
		is(t, p.Exec(text), nil)
		is(t, errorOf(p.Consult(t.Context(), prolog.Text("m.pl", "m"+text))), nil)
	}
	holds(t, p, "findall(N, n(N), [1, 2]), findall(N, mn(N), [2])", true)
	mentions(t, p.Exec(":- fail."), "failed")
}

func TestCursorStates(t *testing.T) {
	var out bytes.Buffer
	var row struct{ X int }
	s := must(prolog.New(nil, &out).Query("member(X, [1, a]), write(X), _ is X"))
	mentions(t, s.Scan(&row), "Next")
	equal(t, s.Next(), true)
	equal(t, out.String(), "1")
	for _, wrong := range []any{nil, row, new(int), map[string]any(nil), map[int]any{}} {
		mentions(t, s.Scan(wrong), "Scan needs")
	}
	equal(t, s.Next(), false)
	equal(t, out.String(), "1a")
	mentions(t, s.Err(), "type_error(evaluable,a/0)")
	mentions(t, s.Scan(&row), "Next")
	is(t, s.Close(), nil)
	is(t, s.Close(), prolog.ErrClosed)
	is(t, s.Scan(&row), prolog.ErrClosed)
}

func TestSolutionOutlivesItsAtoms(t *testing.T) {
	p := prolog.New(nil, nil)
	solution := p.QuerySolution("atom_concat(fresh, name, F), X =.. [F, F, 1.0e300].")
	holds(t, p, "forall(between(1, 50000, N), atom_concat(filler, N, _))", true)
	var row struct{ X prolog.TermString }
	is(t, solution.Scan(&row), nil)
	equal(t, strings.HasPrefix(string(row.X), "freshname(freshname,1.0e"), true)
}

func TestMainInitialization(t *testing.T) {
	var out bytes.Buffer
	source := prolog.Text("script.pl", ":- initialization(main, main).\nmain :- current_prolog_flag(argv, A), write(A).")
	options := []prolog.Option{prolog.WithOutput(&out), prolog.WithFlag("argv", []string{"a", "b"})}
	_, _, err := prolog.Compile(t.Context(), source, options...)
	is(t, err, nil)
	halt, _ := errors.AsType[*prolog.HaltError](errorOf(prolog.New(nil, nil, options...).Consult(t.Context(), source)))
	equal(t, halt, &prolog.HaltError{})
	equal(t, out.String(), "[a,b]")
}

func TestBadOptionIsEveryCallsError(t *testing.T) {
	p := prolog.New(nil, nil, prolog.WithFlag("double_quotes", "strings"))
	mentions(t, p.Exec("a."), "flag double_quotes")
	mentions(t, p.QuerySolution("true.").Err(), "domain_error")
}

func TestStableNames(t *testing.T) {
	var out bytes.Buffer
	p := prolog.New(nil, &out, prolog.WithStableNames())
	holds(t, p, "write(f(X, _, X))", true)
	holds(t, p, "length(_, 50), write(g(_))", true)
	equal(t, out.String(), "f(_G1,_G2,_G1)g(_G1)")
}

func TestFreshAtomsInShortQueriesAreReclaimed(t *testing.T) {
	var cost prolog.Stats
	p := prolog.New(nil, nil, prolog.WithStats(func(s prolog.Stats) { cost = s }))
	q, padding := must(prolog.Prepare[struct{}](p, "atom(Name)")), strings.Repeat("x", 10<<10)
	for i := range 4000 {
		equal(t, must(q.Holds(t.Context(), prolog.Vars{"Name": padding + strconv.Itoa(i)})), true)
	}
	if cost.PeakMemory > 16<<20 {
		t.Errorf("40 MB of atoms, each used once, took %d bytes", cost.PeakMemory)
	}
}
