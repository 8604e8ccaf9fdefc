package syntax

import (
	"errors"
	"io"
	"runtime/debug"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestWriteQuoted(t *testing.T) {
	ops := opsWith(Op{"pre", 9, FY}, Op{"post", 9, YF}, Op{"a b", 9, XF})
	// Each text is written as it stands.
	for _, text := range []string{
		"a:-b,c;d->e", "1-(2-3)-4", "1- -1", "- (1)", "- -a", "- (1^2)", "-1^2", "- (-)", `\+ (a,b)`, `\+a`, "(-)-(-)",
		"f(:-,(a:-b),(a,b),[-|-])", "X is 1 mod 2", "f(x)is[a]", "a is [b]", "{a,b}", "[](1)", "'b c'(d)", `a=(\+b)`,
		"pre 1 post", "(pre 1)post", "0 'a b'", `f('',',','|','.','/*',;,!,'X',é,'É','\\a','\n','\x0\','\xa0\')`,
		"f(1.0,-0.0,0.0001,1.0e-5,100000000000000.0,1.0e+15,1.5e+300,5.0e-324)", "(a|b)=c",
	} {
		if got := written(t, parsed(t, text, ReadOptions{Ops: ops}), WriteOptions{Ops: ops, Quoted: true}); got != text {
			t.Errorf("got %s, want %s", got, text)
		}
	}
}

func TestWriteOptions(t *testing.T) {
	for _, c := range []struct {
		text    string
		options WriteOptions
		want    string
	}{
		{"'a b'-'C'", WriteOptions{}, "a b-C"},
		{"['$VAR'(1),'$VAR'(27),'$VAR'(-1)]", WriteOptions{NumberVars: true}, "[B,B1,$VAR(-1)]"},
		{"f(a,[b,c],(d,e))", WriteOptions{SpaceArguments: true}, "f(a, [b, c], (d, e))"},
		{"[1,2,3,4]", WriteOptions{MaxDepth: 3}, "[1,2|...]"},
		{"[1,2|x]", WriteOptions{MaxDepth: 3}, "[1,2|x]"},
		{"f([1,2],g(h(i)))", WriteOptions{MaxDepth: 3}, "f([1|...],g(h(...)))"},
		{"a=b", WriteOptions{Priority: 699}, "(a=b)"},
		{"-", WriteOptions{Priority: 699}, "(-)"},
		{"-a", WriteOptions{Priority: -1}, "(-a)"},
	} {
		if got := written(t, parsed(t, c.text, ReadOptions{}), c.options); got != c.want {
			t.Errorf("%s with %+v: got %s, want %s", c.text, c.options, got, c.want)
		}
	}
}

func TestDeepTermsNeedNoGoStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(256 << 10))
	const depth = 50_000
	for _, parts := range [][2]string{{"f(", ")"}, {"[", "]"}, {"{", "}"}, {"", "+1"}, {"a^", ""}, {"g(1,", ",2)"}} {
		text := strings.Repeat(parts[0], depth) + "x" + strings.Repeat(parts[1], depth)
		if written(t, parsed(t, text, ReadOptions{}), WriteOptions{}) != text {
			t.Errorf("%sx%s nested is not written as it was read", parts[0], parts[1])
		}
	}
}

// pieces is a sink that checks what it is given, and fills up.
type pieces struct {
	t    *testing.T
	room int
}

func (p *pieces) Write(piece []byte) (int, error) {
	if len(piece) > 4*flushSize || !utf8.Valid(piece) || p.room < 0 {
		p.t.Errorf("got a piece of %d bytes with room for %d", len(piece), p.room)
	}
	if p.room -= len(piece); p.room < 0 {
		return 0, io.ErrShortWrite
	}
	return len(piece), nil
}

func TestSinkStopsWriting(t *testing.T) {
	endless := compound(".", atom("a"), nil)
	endless.args[1] = endless
	for _, term := range []*tree{endless, atom(strings.Repeat("東", 50_000)), atom(strings.Repeat("東 ", 50_000))} {
		var w Writer[*tree]
		if err := w.Write(&pieces{t, 50_000}, treeView{}, term, WriteOptions{Quoted: true}); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("got %v, want the sink's error", err)
		}
	}
}

func TestBudgetStopsWriting(t *testing.T) {
	silent := compound("+", nil, atom("a"))
	silent.args[0] = silent
	refused := errors.New("refused")
	var w Writer[*tree]
	if err := w.Write(io.Discard, treeView{}, silent, WriteOptions{Budget: func(int) error { return refused }}); !errors.Is(err, refused) {
		t.Errorf("got %v, want the budget's error", err)
	}
}

func TestWritingDoesNotAllocate(t *testing.T) {
	term := parsed(t, "f([a, 'B c'|X], - 1.5, 1 + 2 * 3)", ReadOptions{})
	var w Writer[*tree]
	if n := testing.AllocsPerRun(10, func() { _ = w.Write(io.Discard, treeView{}, term, WriteOptions{Quoted: true}) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkWriteMove(b *testing.B) {
	term := parsed(b, "[move,a,disc,from,the,left,pole,to,the,centre,pole]", ReadOptions{})
	var w Writer[*tree]
	for b.Loop() {
		_ = w.Write(io.Discard, treeView{}, term, WriteOptions{NumberVars: true})
	}
}

func TestQuotesOfLongAtoms(t *testing.T) {
	letters, symbols := strings.Repeat("é", 3*flushSize), strings.Repeat("+", 3*flushSize)
	for _, name := range []string{letters, letters + " " + letters, letters + "+", symbols, symbols + "a", "/*" + symbols, symbols[:flushSize] + "/*"} {
		if got, want := new(output).needsQuotes(name), needsQuotes(name); got != want {
			t.Errorf("%.8s...%s: got %v, want %v", name, name[len(name)-4:], got, want)
		}
	}
}
