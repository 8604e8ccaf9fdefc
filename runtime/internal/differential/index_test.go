package differential

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lucas/lucas/runtime/prolog"
	"github.com/lucas/lucas/runtime/term"
)

// facts makes terms fact(Id, A, B, C), whose arguments differ in every way that an index can see or miss.
type facts struct {
	dice
	keys, open int // the number of common keys, and the percentage of variables
	made       int
}

func (f *facts) argument(open, depth int) value {
	switch roll := f.IntN(100); {
	case f.chance(open):
		return &variable{}
	case roll < 35:
		return small(f.IntN(f.keys))
	case roll < 50:
		return atom(fmt.Sprint("k", f.IntN(f.keys)))
	case roll < 60:
		edge := generator{dice: f.dice, edges: 50, floats: 50}
		return edge.number()
	case roll < 65 || depth == 0:
		return pick[value](f.dice, empty, atom("f"))
	default:
		inner := func() value { return f.argument(open, depth-1) }
		return apply(pick[atom](f.dice, "f", "f", "."), repeated(pick(f.dice, 1, 2, 2, 2, 4), inner)...)
	}
}

func (f *facts) fresh() value {
	f.made++
	return apply("fact", append([]value{small(f.made)}, repeated(3, func() value { return f.argument(f.open, 2) })...)...)
}

// pattern returns a goal, most often one that is like one of the given facts.
func (f *facts) pattern(among []value, open int) value {
	model := f.fresh()
	if len(among) > 0 && f.chance(85) {
		model = pick(f.dice, among...)
	}
	_, args := split(model)
	args = slices.Clone(args)
	for i := range args {
		if args[i] = f.blurred(args[i], open); i == 0 && f.chance(80) {
			args[i] = &variable{}
		}
	}
	return apply("fact", args...)
}

func (f *facts) blurred(v value, open int) value {
	if f.chance(open) {
		return &variable{}
	} else if isVariable(v) {
		return f.argument(open, 1)
	}
	functor, args := split(v)
	if args = slices.Clone(args); args == nil {
		return v
	}
	for i := range args {
		args[i] = f.blurred(args[i], open)
	}
	return apply(functor.name, args...)
}

func matches(pattern, fact value) bool {
	r := reference{fuel: 1 << 20}
	return r.fits(pattern, fact)
}

// scan is a lookup with no index: the numbers of the facts that fit.
func scan(stored []value, pattern value) (ids []value) {
	for _, fact := range stored {
		if _, args := split(fact); matches(pattern, fact) {
			ids = append(ids, args[0])
		}
	}
	return ids
}

func without(stored []value, pattern value) []value {
	return slices.DeleteFunc(slices.Clone(stored), func(fact value) bool { return matches(pattern, fact) })
}

const lookups = `
ids(Goal, Ids) :- arg(1, Goal, Id), findall(Id, Goal, Ids).
clause_ids(Goal, Ids) :- arg(1, Goal, Id), findall(Id, clause(Goal, true), Ids).
ids_while(Goal, Change, Ids) :- arg(1, Goal, Id), findall(Id, (Goal, once(Change)), Ids).
`

// version is a program, with the facts that it should hold.
type version struct {
	*prolog.Program
	stored []value
}

func TestIndexesGiveTheAnswersOfAScan(t *testing.T) {
	t.Parallel()
	for seed := range seeds(t, 30) {
		d := newDice(seed)
		f := &facts{dice: d, keys: pick(d, 2, 5, 40), open: pick(d, 0, 3, 25)}
		dynamic := f.chance(70)
		stored := repeated(pick(d, 1, 6, 30, 190, 400), f.fresh)
		source := program{clauses: stored}
		if dynamic {
			source.dynamic = []indicator{{"fact", 4}}
		}
		first, _, err := prolog.Compile(t.Context(), prolog.Text("facts", lookups+source.String()))
		if err != nil {
			t.Fatal(err)
		}
		versions := []version{{first, stored}}
		for range 12 {
			// Older versions are derived from and asked again, since they must not have changed.
			latest := versions[len(versions)-1]
			versions = append(versions, f.derive(t, pick(d, latest, latest, latest, pick(d, versions...))))
			for _, v := range []version{versions[len(versions)-1], pick(d, versions...)} {
				goals, want := f.session(v.stored, dynamic)
				query := "findall(Ids, (" + strings.Join(goals, " ; ") + "), All)"
				got, err := prolog.First[struct{ All []prolog.TermString }](t.Context(), v.Program, query, nil)
				if err != nil || len(got.All) != len(want) {
					t.Fatalf("seed %d: %d results of %d, and the error %v", seed, len(got.All), len(want), err)
				}
				for i, ids := range got.All {
					if string(ids) != want[i] {
						t.Fatalf("seed %d: %s gives %s, but a scan gives %s", seed, goals[i], ids, want[i])
					}
				}
			}
		}
	}
}

func (f *facts) derive(t *testing.T, from version) version {
	change, changed, stored := from.Add, repeated(pick(f.dice, 1, 1, 3, 10, 60), f.fresh), from.stored
	if f.chance(60) {
		stored = slices.Concat(stored, changed)
	} else {
		change, changed = from.Remove, repeated(f.between(1, 4), func() value { return f.pattern(from.stored, 20) })
		for _, pattern := range changed {
			stored = without(stored, pattern)
		}
	}
	terms, err := term.Parse(text(list(changed...)))
	if err != nil {
		t.Fatal(err)
	}
	derived, err := change([]term.Term(terms.(term.List)))
	if err != nil {
		t.Fatal(err)
	}
	return version{derived, stored}
}

// session returns goals that each bind Ids, with changes to the database among them, and what they should give.
func (f *facts) session(stored []value, dynamic bool) (goals, want []string) {
	for range 16 {
		pattern := f.pattern(stored, pick(f.dice, 10, 40, 70))
		ids := scan(stored, pattern)
		goal := apply(pick[atom](f.dice, "ids", "ids", "clause_ids"), pattern)
		if dynamic && len(ids) > 0 && f.chance(50) {
			// The change comes while the lookup is open, and must not show in it.
			var change value
			change, stored = f.change(stored, len(ids))
			goal = apply("ids_while", pattern, change)
		}
		goals, want = append(goals, "call("+text(goal)+", Ids)"), append(want, text(list(ids...)))
	}
	return goals, want
}

// change returns a goal, and the facts as they are after it has run some number of times.
func (f *facts) change(stored []value, times int) (goal value, after []value) {
	switch roll := f.IntN(4); {
	case roll == 0 && times < 20:
		fact := f.fresh()
		return apply("asserta", fact), slices.Concat(slices.Repeat([]value{fact}, times), stored)
	case roll == 1 && times < 20:
		fact := f.fresh()
		return apply("assertz", fact), slices.Concat(stored, slices.Repeat([]value{fact}, times))
	case roll == 2:
		pattern := f.pattern(stored, 20)
		return apply("retractall", pattern), without(stored, pattern)
	}
	pattern := f.pattern(stored, 50)
	after = slices.DeleteFunc(slices.Clone(stored), func(fact value) bool {
		gone := times > 0 && matches(pattern, fact)
		if gone {
			times--
		}
		return gone
	})
	return apply("ignore", apply("retract", pattern)), after
}
