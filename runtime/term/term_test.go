package term_test

import (
	"errors"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/lucas/lucas/runtime/term"
)

func TestStringAndParse(t *testing.T) {
	one := term.Int(1)
	for text, value := range map[string]term.Term{
		"'it\\'s'":             term.Atom("it's"),
		"[]":                   term.List{},
		"f":                    term.New("f"),
		"0":                    term.BigInt{},
		"18446744073709551616": term.BigInt{Value: new(big.Int).Lsh(big.NewInt(1), 64)},
		"1.5NaN":               term.Float(math.NaN()),
		"[1,[1]|T]":            term.New(".", one, term.New(".", term.List{one}, term.Var("T"))),
		"[1,1]":                term.New(".", one, term.List{one}),
		"1-(1-1)":              term.New("-", one, &term.Compound{Functor: "-", Args: []term.Term{one, &one}}),
	} {
		if got := value.String(); got != text {
			t.Errorf("got %s, want %s", got, text)
		}
		if got, err := term.Parse(text); err != nil || !term.Equal(got, value) {
			t.Errorf("%s is read as %#v, %v", text, got, err)
		}
	}
}

func TestEqualTellsTermsApart(t *testing.T) {
	texts := strings.Fields("a b X Y 1 2 1.0 0.0 -0.0 f(a) f(b) g(a) f(a,a) [] [a] [a,b] [a|b] 99999999999999999999 99999999999999999998")
	for _, left := range texts {
		for _, right := range texts {
			a, _ := term.Parse(left)
			b, _ := term.Parse(right)
			if term.Equal(a, b) != (left == right) {
				t.Errorf("Equal(%s, %s) is %v", left, right, left != right)
			}
		}
	}
}

func TestAnyVarIsWrittenAsAVariable(t *testing.T) {
	for _, name := range []term.Var{"", "x", "X), halt, f(Y"} {
		got, _ := term.Parse(name.String())
		if _, ok := got.(term.Var); !ok {
			t.Errorf("Var(%q) is written as %s", string(name), name)
		}
	}
}

func TestNestedTailsBecomeOneList(t *testing.T) {
	const n = 100_000
	got, err := term.Parse("[first|" + strings.Repeat("[a,b|", n) + "[]" + strings.Repeat("]", n+1))
	list, _ := got.(term.List)
	if len(list) != 2*n+1 || list[0] != term.Atom("first") || list[2*n] != term.Atom("b") {
		t.Errorf("got %d elements, %v", len(list), err)
	}
}

func TestSyntaxErrorHasItsPlace(t *testing.T) {
	_, err := term.Parse("f(a,\n  )")
	if fault, ok := errors.AsType[*term.SyntaxError](err); !ok || fault.Line != 2 || fault.Column != 3 {
		t.Errorf("got %v", err)
	}
}
