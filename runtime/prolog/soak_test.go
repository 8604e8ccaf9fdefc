package prolog_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lucas/lucas/runtime/prolog"
)

const soakProgram = `
:- dynamic(seen/1).
greeting(Name, Text) :- atom_concat('hello ', Name, Text).
visit(Name) :- assertz(seen(Name)), nb_setval(Name, f(Name)), retract(seen(Name)), nb_delete(Name).
runaway(List) :- runaway([a|List]), fail.
spin :- with_output_to(atom(_), ( cancel, repeat, fail )).
`

// soakWorker is one goroutine's share of a server's life, on a shared program and on an interpreter of its own.
type soakWorker struct {
	program     *prolog.Program
	interpreter *prolog.Interpreter
	id, sent    int
}

func soakOptions() []prolog.Option {
	return []prolog.Option{
		prolog.WithFS(nil),
		prolog.WithMaxMemory(1 << 20),
		cancelPredicate,
		prolog.WithPredicate("naturals", func() iter.Seq[int] {
			return func(yield func(int) bool) {
				for n := 0; yield(n); n++ {
				}
			}
		}),
	}
}

func (w *soakWorker) query(ctx context.Context) error {
	w.sent++
	name := fmt.Sprintf("user %d of worker %d", w.sent, w.id)
	var db prolog.Database = w.program
	if w.sent%2 == 0 {
		db = w.interpreter
	}
	switch w.sent / 2 % 100 {
	case 0:
		if err := cancelling(ctx, db, "spin"); !errors.Is(err, context.Canceled) {
			return fmt.Errorf("a cancelled query gave %v", err)
		}
	case 1:
		_, err := prolog.Holds(ctx, db, "runaway(Name)", prolog.Vars{"Name": name})
		if e, ok := errors.AsType[*prolog.Exception](err); !ok || !strings.HasPrefix(e.Formal, "resource_error") {
			return fmt.Errorf("a runaway gave %v", err)
		}
	case 2:
		// An open cursor holds memory until it is collected, so its interpreter is left behind with it.
		cursor, err := prolog.New(nil, nil, soakOptions()...).Query("naturals(_)")
		if err != nil || !cursor.Next() {
			return fmt.Errorf("a cursor gave no answer: %v", err)
		}
	case 3:
		for _, err := range prolog.All[int](ctx, db, "naturals(N)", nil) {
			return err
		}
	default:
		text, err := prolog.First[string](ctx, db, "visit(Name), greeting(Name, Text)", prolog.Vars{"Name": name})
		if err != nil || text != "hello "+name {
			return fmt.Errorf("%s was greeted with %q, %v", name, text, err)
		}
	}
	return nil
}

// liveHeap returns the bytes in use once pools are empty.
func liveHeap() int64 {
	runtime.GC()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// settledGoroutines waits for the goroutines of dropped cursors to end, and returns how many are left.
func settledGoroutines(want int) int {
	for start := time.Now(); runtime.NumGoroutine() > want && time.Since(start) < 20*time.Second; {
		runtime.GC()
		time.Sleep(time.Millisecond)
	}
	return runtime.NumGoroutine()
}

// TestSoak runs LUCAS_SOAK_QUERIES queries, and compares the middle of the run with its end.
func TestSoak(t *testing.T) {
	const workers, rounds = 8, 4
	queries := sizeFromEnv(t, "LUCAS_SOAK_QUERIES", 8000)
	program, _, err := prolog.Compile(t.Context(), prolog.Text("soak.pl", soakProgram), soakOptions()...)
	if err != nil {
		t.Fatal(err)
	}
	team := make([]soakWorker, workers)
	for i := range team {
		team[i] = soakWorker{program: program, interpreter: prolog.New(nil, nil, soakOptions()...), id: i}
		if err := team[i].interpreter.Exec(soakProgram); err != nil {
			t.Fatal(err)
		}
	}
	goroutines := runtime.NumGoroutine()
	var live [rounds]int64
	for round := range live {
		var group sync.WaitGroup
		for i := range team {
			group.Go(func() {
				for range queries / workers / rounds {
					if err := team[i].query(t.Context()); err != nil {
						t.Error(err)
						return
					}
				}
			})
		}
		group.Wait()
		left := settledGoroutines(goroutines)
		live[round] = liveHeap()
		t.Logf("after %d queries: %d KiB live, %d goroutines", (round+1)*queries/rounds, live[round]>>10, left)
		if left > goroutines {
			t.Fatalf("%d goroutines are left, from %d", left, goroutines)
		}
	}
	// The interpreters' unused atoms come and go, by less than this.
	const slack = 1 << 20
	if grown := live[rounds-1] - live[rounds/2-1]; grown > slack {
		t.Errorf("the second half of the run left %d bytes more", grown)
	}
	runtime.KeepAlive(team)
}

// TestChainOfDerivedPrograms replaces one fact by another, with a fresh atom each time.
func TestChainOfDerivedPrograms(t *testing.T) {
	type login struct{ Token string }
	token := func(n int) login { return login{fmt.Sprintf("%0500d", n)} }
	steps := sizeFromEnv(t, "LUCAS_SOAK_QUERIES", 80000) / 10
	program := must(new(prolog.Program).Add(token(0)))
	var halfway int64
	for n := range steps {
		program = must(must(program.Add(token(n + 1))).Remove(token(n)))
		if n == steps/2 {
			halfway = liveHeap()
		}
	}
	end := liveHeap()
	t.Logf("%d KiB live halfway, %d KiB after %d steps", halfway>>10, end>>10, steps)
	if end-halfway > 1<<20 {
		t.Errorf("the second half of the chain left %d bytes more", end-halfway)
	}
	equal(t, collect(t, prolog.All[string](t.Context(), program, "login(Token)", nil)), []string{token(steps).Token})
}

func TestLongChainKeepsItsFactsInOrder(t *testing.T) {
	type role struct{ Name string }
	type badge struct{ Name string }
	type extra struct{ Name string }
	first, _, err := prolog.Compile(t.Context(), prolog.Text("roles.pl", `
		role(owner). role(guest). role(X) :- badge(X).
		badge(visitor).`))
	if err != nil {
		t.Fatal(err)
	}
	program := must(must(first.Add(role{"editor"}, extra{"kept"})).Remove(role{"guest"}, badge{"visitor"}))
	for n := range 2500 {
		passing := role{fmt.Sprint("passing", n)}
		program = must(must(program.Add(passing)).Remove(passing))
		if n == 1500 {
			program = must(program.Add(role{"latecomer"}, badge{"staff"}))
		}
	}
	equal(t, collect(t, prolog.All[string](t.Context(), program, "role(X) ; extra(X)", nil)),
		[]string{"owner", "staff", "editor", "latecomer", "kept"})
	holds(t, program, `assertz(extra(x)), \+ predicate_property(role(_), dynamic)`, true)
	equal(t, collect(t, prolog.All[string](t.Context(), first, "role(X)", nil)), []string{"owner", "guest", "visitor"})
}
