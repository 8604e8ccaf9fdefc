package prolog_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"testing/fstest"
	"time"

	"github.com/lucas/lucas/runtime/prolog"
)

func ExampleWithFS() {
	granted := fstest.MapFS{"limits.pl": {Data: []byte("limit(100).\n")}}
	program := mustCompile(":- consult(limits).", prolog.WithFS(granted))
	fmt.Println(prolog.First[int](context.Background(), program, "limit(N)", nil))

	_, err := prolog.Holds(context.Background(), program, "open('limits.pl', write, _)", nil)
	if exception, ok := errors.AsType[*prolog.Exception](err); ok {
		fmt.Println(exception.Formal)
	}
	// Output:
	// 100 <nil>
	// permission_error(open,source_sink,'limits.pl')
}

func ExampleWithMaxMemory() {
	program := mustCompile("deeper(N) :- deeper(M), N is M + 1.", prolog.WithMaxMemory(4<<20))
	fmt.Println(prolog.First[string](context.Background(), program, "catch(deeper(_), error(resource_error(What), _), true)", nil))
	// Output: memory <nil>
}

func ExampleWithMaxOutput() {
	program := mustCompile("", prolog.WithOutput(io.Discard), prolog.WithMaxOutput(1000))
	_, err := prolog.Holds(context.Background(), program, "repeat, write(again), fail", nil)
	fmt.Println(errors.Is(err, prolog.ErrOutputLimit))
	// Output: true
}

func ExampleWithSeed() {
	program := mustCompile("draw(N) :- random_between(1, 1000000, N).", prolog.WithSeed(7))
	draw := func() int {
		n, err := prolog.First[int](context.Background(), program, "draw(N)", nil)
		if err != nil {
			log.Fatal(err)
		}
		return n
	}
	first, second := draw(), draw()
	fmt.Println(first == second)
	// Output: true
}

func ExampleException_Error() {
	_, err := prolog.Holds(context.Background(), mustCompile(rules), "alowed(ann, write)", nil)
	fmt.Println(err)
	// Output: Unknown procedure alowed/2; did you mean allowed/2? error(existence_error(procedure,alowed/2),alowed/2)
}

// A refusal and a timeout cannot be confused.
func ExampleHolds() {
	program := mustCompile("loop :- loop.")
	fmt.Println(prolog.Holds(context.Background(), program, "1 > 2", nil))

	ctx, cancel := context.WithTimeout(context.Background(), time.Millisecond)
	defer cancel()
	fmt.Println(prolog.Holds(ctx, program, "loop", nil))
	// Output:
	// false <nil>
	// false context deadline exceeded
}
