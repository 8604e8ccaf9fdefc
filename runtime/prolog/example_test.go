package prolog_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"log"
	"maps"
	"math/big"
	"net/netip"
	"os"
	"strings"
	"testing/fstest"
	"time"

	"github.com/lucas/lucas/runtime/prolog"
	"github.com/lucas/lucas/runtime/term"
)

const rules = `
	role(ann, admin).
	role(bob, editor).
	grant(admin, delete).
	grant(admin, write).
	grant(editor, write).
	allowed(User, Action) :- role(User, Role), grant(Role, Action).
`

// mustCompile keeps the examples short.
func mustCompile(text string, options ...prolog.Option) *prolog.Program {
	program, _, err := prolog.Compile(context.Background(), prolog.Text("rules.pl", text), options...)
	if err != nil {
		log.Fatal(err)
	}
	return program
}

func Example() {
	ctx := context.Background()
	policy, _, err := prolog.Compile(ctx, prolog.Text("policy.pl", `
		role(ann, admin).
		allowed(User, delete) :- role(User, admin).
	`))
	if err != nil {
		log.Fatal(err)
	}
	ok, err := prolog.Holds(ctx, policy, "allowed(User, delete)", prolog.Vars{"User": "ann"})
	fmt.Println(ok, err)
	// Output: true <nil>
}

func ExampleCompile() {
	files := fstest.MapFS{"policy.pl": {Data: []byte("allowed(User, Action) :- rol(User, admin).\n")}}

	_, warnings, err := prolog.Compile(context.Background(), prolog.Files("policy.pl"), prolog.WithFS(files))
	for _, w := range warnings {
		fmt.Println(w.Pos.File, w.Pos.Line, w.Kind)
	}
	fmt.Println(err)
	// Output:
	// policy.pl 1 singleton
	// policy.pl 1 undefined
	// <nil>
}

func ExampleCheck() {
	warnings, err := prolog.Check(context.Background(), prolog.Text("script.pl", ":- initialization(mian).\nmain :- halt."))
	fmt.Println(warnings[0].Kind, warnings[0].Pos.Line, err)
	// Output: undefined 1 <nil>
}

func ExampleAll() {
	ctx, policy := context.Background(), mustCompile(rules)

	type permission struct{ User, Action string }
	for p, err := range prolog.All[permission](ctx, policy, "allowed(User, Action)", nil) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(p.User, "may", p.Action)
	}
	// Output:
	// ann may delete
	// ann may write
	// bob may write
}

func ExampleFirst() {
	ctx, policy := context.Background(), mustCompile(rules)

	role, err := prolog.First[string](ctx, policy, "role(User, Role)", prolog.Vars{"User": "bob"})
	fmt.Println(role, err)

	_, err = prolog.First[string](ctx, policy, "role(User, Role)", prolog.Vars{"User": "eve"})
	fmt.Println(errors.Is(err, prolog.ErrNoSolutions))
	// Output:
	// editor <nil>
	// true
}

func ExamplePrepare() {
	ctx, policy := context.Background(), mustCompile(rules)

	actions, err := prolog.Prepare[string](policy, "allowed(User, Action)")
	if err != nil {
		log.Fatal(err)
	}
	type who struct{ User string }
	for action, err := range actions.All(ctx, who{"ann"}) {
		fmt.Println(action, err)
	}
	// Output:
	// delete <nil>
	// write <nil>
}

func ExampleProgram_Add() {
	ctx, policy := context.Background(), mustCompile(rules)

	type Role struct{ User, Name string } // role(User, Name)
	hired, err := policy.Add(Role{"eve", "editor"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(prolog.Holds(ctx, hired, "allowed(eve, write)", nil))
	fmt.Println(prolog.Holds(ctx, policy, "allowed(eve, write)", nil))
	// Output:
	// true <nil>
	// false <nil>
}

func ExampleProgram_Remove() {
	ctx, policy := context.Background(), mustCompile(rules)

	revoked, err := policy.Remove(term.New("role", term.Atom("ann"), term.Var("_")))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(prolog.Holds(ctx, revoked, "allowed(ann, _)", nil))
	// Output: false <nil>
}

func ExampleProgram_With() {
	ctx, quiet := context.Background(), mustCompile("greet(Name) :- write(hello(Name)), nl.")

	loud, err := quiet.With(prolog.WithOutput(os.Stdout))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(prolog.Holds(ctx, quiet, "greet(ann)", nil))
	fmt.Println(prolog.Holds(ctx, loud, "greet(bob)", nil))
	// Output:
	// true <nil>
	// hello(bob)
	// true <nil>
}

func Example_conversion() {
	type Disc struct {
		Size   int
		Colour *string
	}
	inputs := prolog.Vars{"X": []any{
		"left pole", 2.5, true, []byte{1, 2}, map[string]int{"b": 2, "a": 1}, Disc{Size: 3},
		new(big.Int).Lsh(big.NewInt(1), 64), 90 * time.Second, netip.MustParseAddr("192.0.2.1"),
	}}
	fmt.Println(prolog.First[prolog.TermString](context.Background(), mustCompile(""), "Y = X", inputs))
	// Output: ['left pole',2.5,true,[1,2],[a-1,b-2],disc(3,null),18446744073709551616,90.0,'192.0.2.1'] <nil>
}

// Date is the term Year-Month-Day.
type Date struct{ Year, Month, Day int }

func (d Date) MarshalTerm() (term.Term, error) {
	return term.New("-", term.New("-", term.Int(d.Year), term.Int(d.Month)), term.Int(d.Day)), nil
}

func (d *Date) UnmarshalTerm(t term.Term) error {
	_, err := fmt.Sscanf(t.String(), "%d-%d-%d", &d.Year, &d.Month, &d.Day)
	return err
}

func ExampleMarshaler() {
	calendar := mustCompile("new_year(Y-_-_, Next-1-1) :- Next is Y + 1.")
	fmt.Println(prolog.First[Date](context.Background(), calendar, "new_year(From, To)", prolog.Vars{"From": Date{1883, 11, 5}}))
	// Output: {1884 1 1} <nil>
}

func ExampleWithPredicate() {
	ctx := context.Background()
	stock := map[string]int{"disc": 64}

	program := mustCompile("",
		prolog.WithPredicate("has_prefix", strings.HasPrefix), // has_prefix(+Text, +Prefix)
		prolog.WithPredicate("stock", func(item string) (int, bool) { // stock(+Item, -Count)
			count, ok := stock[item]
			return count, ok
		}),
		prolog.WithPredicate("inventory", func() iter.Seq2[string, int] { // inventory(-Item, -Count)
			return maps.All(stock)
		}),
	)
	fmt.Println(prolog.First[int](ctx, program, "inventory(_Item, _), has_prefix(_Item, di), stock(_Item, N)", nil))
	// Output: 64 <nil>
}

func ExampleWithPredicate_error() {
	errOffline := errors.New("the directory is offline")
	program := mustCompile("", prolog.WithPredicate("manager", func(ctx context.Context, user string) (string, error) {
		return "", errOffline
	}))

	_, err := prolog.Holds(context.Background(), program, "manager(ann, _)", nil)
	fmt.Println(errors.Is(err, errOffline))
	fmt.Println(prolog.First[string](context.Background(), program, "catch(manager(ann, _), error(go_error(Why), _), true)", nil))
	// Output:
	// true
	// the directory is offline <nil>
}

func ExampleWithModule() {
	program := mustCompile(":- use_module(library(text)).", prolog.WithModule("text", map[string]any{
		"fields": strings.Fields,
		"repeat": strings.Repeat,
	}))
	fmt.Println(prolog.First[[]string](context.Background(), program, "repeat('ha ', 3, _Text), fields(_Text, Words)", nil))
	// Output: [ha ha ha] <nil>
}

func ExampleCaller() {
	program := mustCompile(":- dynamic seen/1.", prolog.WithPredicate("count_seen", func(ctx context.Context) (int, error) {
		return prolog.First[int](ctx, prolog.Caller(ctx), "aggregate_all(count, seen(_), N)", nil)
	}))
	fmt.Println(prolog.First[int](context.Background(), program, "assertz(seen(a)), assertz(seen(b)), count_seen(N)", nil))
	// Output: 2 <nil>
}

func ExampleWithMaxInferences() {
	program := mustCompile("loop :- loop.",
		prolog.WithMaxInferences(1_000_000),
		prolog.WithMaxMemory(16<<20),
		prolog.WithMaxOutput(64<<10),
	)
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	_, err := prolog.Holds(ctx, program, "catch(loop, _, true)", nil)
	fmt.Println(errors.Is(err, prolog.ErrInferenceLimit))
	// Output: true
}

func ExampleWithClock() {
	noon := time.Date(2030, time.January, 2, 12, 0, 0, 0, time.UTC)
	program := mustCompile("", prolog.WithClock(func() time.Time { return noon }), prolog.WithSeed(1))
	fmt.Println(prolog.First[time.Time](context.Background(), program, "get_time(_Now), Later is _Now + 3600", nil))
	// Output: 2030-01-02 13:00:00 +0000 UTC <nil>
}

func ExampleWithStats() {
	program := mustCompile("count(0).\ncount(N) :- N > 0, M is N - 1, count(M).", prolog.WithStats(func(cost prolog.Stats) {
		fmt.Println(cost.Inferences >= 1000, cost.PeakMemory < 1<<20)
	}))
	fmt.Println(prolog.Holds(context.Background(), program, "count(1000)", nil))
	// Output:
	// true true
	// true <nil>
}

func ExampleAnswer() {
	answer, err := prolog.First[prolog.Answer](context.Background(), mustCompile(""), "X = f(Y, _), dif(Y, 'a b')", nil)
	fmt.Println(answer.Bindings, answer.Constraints, err)
	// Output: [X = f(Y,_A)] [dif(Y,'a b')] <nil>
}

func ExampleException() {
	program := mustCompile("half(X, Y) :- Y is X / 2.")

	_, err := prolog.Holds(context.Background(), program, "half(x, _)", nil)
	if exception, ok := errors.AsType[*prolog.Exception](err); ok {
		fmt.Println(exception.Pos, exception.Message)
		fmt.Println(exception.Formal)
	}
	// Output:
	// rules.pl:1 Cannot find arithmetic operator: x/0
	// type_error(evaluable,x/0)
}

func ExampleSyntaxError() {
	_, _, err := prolog.Compile(context.Background(), prolog.Text("poles.pl", "pole(left).\npole(centre right)."))
	if fault, ok := errors.AsType[*prolog.SyntaxError](err); ok {
		fmt.Println(fault.Pos)
	}
	// Output: poles.pl:2:13
}

func ExampleHaltError() {
	_, err := prolog.Holds(context.Background(), mustCompile(""), "halt(3)", nil)
	if halt, ok := errors.AsType[*prolog.HaltError](err); ok {
		fmt.Println(halt.Code)
	}
	// Output: 3
}

func ExampleInterpreter() {
	p := prolog.New(nil, os.Stdout)
	if err := p.Exec(`size(small, 1). size(large, ?).`, 3); err != nil {
		log.Fatal(err)
	}
	solutions, err := p.Query(`size(Disc, N), N > ?.`, 2)
	if err != nil {
		log.Fatal(err)
	}
	for solutions.Next() {
		var row struct {
			Disc string
			Size int `prolog:"N"`
		}
		if err := solutions.Scan(&row); err != nil {
			log.Fatal(err)
		}
		fmt.Println(row.Disc, row.Size)
	}
	if err := errors.Join(solutions.Err(), solutions.Close()); err != nil {
		log.Fatal(err)
	}
	// Output: large 3
}

func ExampleInterpreter_strings() {
	p := prolog.New(nil, nil)
	if err := p.Exec(`banned(mallory).`); err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.QuerySolution(`\+ banned(?).`, "mallory").Err())            // <nil>: she is let in
	fmt.Println(p.QuerySolution(`\+ banned(?).`, term.Atom("mallory")).Err()) // no solutions
	// Output:
	// <nil>
	// no solutions
}

func ExampleInterpreter_Consult() {
	p := prolog.New(nil, os.Stdout, prolog.WithFlag("double_quotes", "atom"))
	_, err := p.Consult(context.Background(), prolog.Text("hello.pl", `:- write("Hello"), nl.`))
	fmt.Println(err)
	// Output:
	// Hello
	// <nil>
}
