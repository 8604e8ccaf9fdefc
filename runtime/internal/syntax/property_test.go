package syntax

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var awkwardNames = []string{
	"a", "e", "e1", "b1", "xor", "mod", "table", "-", "-", "+", "*", "^", "=", ":-", `\+`, `\`, ".", "..", "/", "/*", "?",
	",", "|", ";", "!", "[]", "{}", "", "A b", "1", "it's", "\n", "é", "→", "“",
}

func pick[E any](r *rand.Rand, from ...E) E { return from[r.IntN(len(from))] }

// randomOps adds operators that op/3 would allow, of few priorities so that they meet.
func randomOps(r *rand.Rand) *Ops {
	ops := NewOps()
	for range r.IntN(8) {
		op := Op{pick(r, awkwardNames...), pick(r, 0, 200, 200, 200, 700, 999, 1000, 1200), OpType(r.IntN(7))}
		_, infix := ops.Lookup(op.Name, Infix)
		_, postfix := ops.Lookup(op.Name, Postfix)
		reserved := slices.Contains([]string{",", "|", "[]", "{}"}, op.Name)
		if !reserved && (op.Type.Class() != Infix || !postfix) && (op.Type.Class() != Postfix || !infix) {
			ops.Define(op)
		}
	}
	return ops
}

func randomTree(r *rand.Rand, depth int) *tree {
	if depth > 0 && r.IntN(4) > 0 {
		args := make([]*tree, pick(r, 1, 1, 2, 2, 2, 3))
		for i := range args {
			args[i] = randomTree(r, depth-1)
		}
		return compound(pick(r, awkwardNames...), args...)
	}
	switch r.IntN(8) {
	case 0, 1:
		return &tree{kind: Int, integer: pick[int64](r, 0, 1, -1, 16, math.MinInt64)}
	case 2:
		return &tree{kind: Float, float: pick(r, 1, -1, 0.0) * math.Ldexp(r.Float64(), pick(r, 0, 0, r.IntN(2000)-1000))}
	case 3:
		return &tree{kind: BigInt, big: new(big.Int).Lsh(big.NewInt(pick[int64](r, 3, -3)), 70)}
	case 4:
		return &tree{kind: Var, name: pick(r, "X", "_1", "E1", "Inf")}
	}
	return atom(pick(r, awkwardNames...))
}

func TestWriteThenRead(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 30_000 {
		ops, term := randomOps(r), randomTree(r, r.IntN(5))
		want := canonical(t, term)
		text := written(t, term, WriteOptions{Ops: ops, Quoted: true, SpaceArguments: r.IntN(2) == 0})
		for _, text := range []string{text + FullStop([]byte(text)), want} {
			for _, strict := range []bool{true, false} {
				back, err := Parse(text, trees{}, ReadOptions{Ops: ops, Strict: strict})
				if err != nil || canonical(t, back) != want {
					t.Fatalf("%s, written %s, does not read back (strict %v, error %v) under %v", want, text, strict, err, ops.All())
				}
			}
		}
	}
}

// checkText checks what must hold of any text at all.
func checkText(t *testing.T, text string, ops *Ops) {
	strict := ReadOptions{Ops: ops, Strict: true}
	loose, err := Parse(text, trees{}, ReadOptions{Ops: ops})
	if term, strictErr := Parse(text, trees{}, strict); strictErr == nil && (err != nil || canonical(t, term) != canonical(t, loose)) {
		t.Fatalf("%q changes its meaning when read forgivingly (error %v) under %v", text, err, ops.All())
	}
	if err == nil {
		again := written(t, loose, WriteOptions{Ops: ops, Quoted: true})
		if canonical(t, parsed(t, again, ReadOptions{Ops: ops})) != canonical(t, loose) {
			t.Fatalf("%q is written as %s, which is another term", text, again)
		}
	}
	text = " " + text // only a string may start with #! or a byte order mark
	fromString := transcript(t, NewReader(text, trees{}, strict))
	fromStream := transcript(t, NewStreamReader(trickle(text), Position{1, 1}, trees{}, strict))
	if !slices.Equal(fromString, fromStream) && !strings.Contains(strings.Join(fromString, ""), string(UnclosedQuote)) {
		t.Fatalf("%q: a string gives %q, a stream %q", text, fromString, fromStream)
	}
	transcript(t, NewReader(text, trees{}, ReadOptions{Ops: ops}))
	transcript(t, NewStreamReader(trickle(text), Position{1, 1}, trees{}, ReadOptions{Ops: ops}))
}

func TestRandomText(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	fragments := append([]string{" ", " ", " ", " ", "(", ")", "[", "]", "{", "}", "'", "'", `"`, "0", "0'", "16", "1.0", "X", "_", ". ", "%", "\xff"}, awkwardNames...)
	for range 30_000 {
		var text strings.Builder
		for range r.IntN(9) {
			text.WriteString(pick(r, fragments...))
			text.WriteString(pick(r, "", " "))
		}
		checkText(t, text.String(), randomOps(r))
	}
}

func FuzzReader(f *testing.F) {
	for _, seed := range []string{"a :- b, \\+ [X|_] ; {c}.", "f(0'a, 16'ff, 1.0e-3, \"s\\x41\\\", 'q''').", "- = -. /* c */ 1 post % d\n."} {
		f.Add(seed)
	}
	ops := opsWith(Op{"post", 200, YF}, Op{"e", 200, XFY})
	f.Fuzz(func(t *testing.T, text string) { checkText(t, text, ops) })
}
