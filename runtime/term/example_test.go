package term_test

import (
	"fmt"

	"github.com/lucas/lucas/runtime/term"
)

func ExampleNew() {
	move := term.New("move", term.Int(1), term.List{term.Atom("left"), term.Atom("Peg B")}, term.Var("Rest"))
	fmt.Println(move)
	// Output: move(1,[left,'Peg B'],Rest)
}

func ExampleParse() {
	t, err := term.Parse("route(oslo, [bergen, tromsø], 2 * 3.5)")
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, arg := range t.(term.Compound).Args {
		fmt.Printf("%T %v\n", arg, arg)
	}
	_, err = term.Parse("route(oslo bergen)")
	fmt.Println(err)
	// Output:
	// term.Atom oslo
	// term.List [bergen,tromsø]
	// term.Compound 2*3.5
	// 1:12: an operator is expected before `bergen`; is a comma or a closing bracket missing?
}

func ExampleEqual() {
	chain := term.New(".", term.Int(1), term.Atom("[]"))
	fmt.Println(term.Equal(chain, term.List{term.Int(1)}), term.Equal(term.Int(1), term.Float(1)))
	// Output: true false
}
