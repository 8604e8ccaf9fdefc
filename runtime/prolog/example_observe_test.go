package prolog_test

import (
	"context"
	"fmt"
	"log"

	"github.com/lucas/lucas/runtime/prolog"
)

func ExampleWithTrace() {
	ctx := context.Background()
	policy, _, err := prolog.Compile(ctx, prolog.Text("policy.pl", `
		role(ann, editor).
		allowed(User) :- role(User, admin).
		allowed(User) :- role(User, editor).`))
	if err != nil {
		log.Fatal(err)
	}
	// Only queries on traced are traced. Those on policy run at full speed.
	traced, err := policy.With(prolog.WithTrace(func(e prolog.Event) { fmt.Println(e) }))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(prolog.Holds(ctx, traced, "allowed(User)", prolog.Vars{"User": "ann"}))
	// Output:
	// call (1) allowed(ann)
	//   call (2) role(ann,admin)
	//   fail (2) role(ann,admin)
	//   call (2) role(ann,editor)
	//   exit (2) role(ann,editor)
	// exit (1) allowed(ann)
	// true <nil>
}

func ExampleWithProfile() {
	p := prolog.New(nil, nil, prolog.WithProfile(func(costs []prolog.PredicateCost) {
		for _, cost := range costs {
			fmt.Println(cost.Predicate, cost.Calls)
		}
	}))
	err := p.Exec(`
		fib(N, N) :- N < 2, !.
		fib(N, F) :- A is N - 1, B is N - 2, fib(A, FA), fib(B, FB), F is FA + FB.`)
	if err == nil {
		err = p.QuerySolution("fib(10, 55).").Err()
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output: fib/2 177
}

func ExampleInterpreter_Coverage() {
	p := prolog.New(nil, nil, prolog.WithCoverage())
	_, err := p.Consult(context.Background(), prolog.Text("sign.pl", "sign(N, plus) :- N > 0.\nsign(N, minus) :- N < 0."))
	if err == nil {
		err = p.QuerySolution("sign(7, S).").Err()
	}
	if err != nil {
		log.Fatal(err)
	}
	for _, clause := range p.Coverage() {
		fmt.Println(clause.Pos, clause.Predicate, clause.Entered)
	}
	// Output:
	// sign.pl:1 sign/2 1
	// sign.pl:2 sign/2 0
}

func ExampleWithShortAnswers() {
	p := prolog.New(nil, nil, prolog.WithShortAnswers(21))
	answer, err := prolog.First[prolog.Answer](context.Background(), p, "length(L, 100000), length(L, N)", nil)
	fmt.Println(answer.Bindings, err)
	// Output: [L = [_A,_B,_C,_D,_E,_F,_G... N = 100000] <nil>
}
