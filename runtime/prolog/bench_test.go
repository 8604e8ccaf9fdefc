package prolog_test

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lucas/lucas/runtime/prolog"
)

func roles(from, count int) []Role {
	names := []string{"admin", "editor", "viewer"}
	all := make([]Role, count)
	for i := range all {
		all[i] = Role{"user" + strconv.Itoa(from+i), names[i%len(names)]}
	}
	return all
}

var millionRoles = sync.OnceValues(func() (*prolog.Program, error) {
	return mustCompile(accessPolicy).Add(roles(0, 1_000_000))
})

func BenchmarkNewAndFirstQuery(b *testing.B) {
	for b.Loop() {
		var row struct{ N int }
		if err := prolog.New(nil, nil).QuerySolution("length([a, b], N).").Scan(&row); err != nil || row.N != 2 {
			b.Fatal(row, err)
		}
	}
}

// lookup returns a function that finds the role of one of a thousand users spread over the program.
func lookup(b *testing.B, program *prolog.Program, size int) func(i int) {
	type who struct{ User string }
	q := must(prolog.Prepare[struct{ Role string }](program, "role(User, Role)"))
	all := roles(0, size)
	sample := make([]Role, 1000)
	for i := range sample {
		sample[i] = all[i*(size/len(sample))]
	}
	find := func(i int) {
		want := sample[i%len(sample)]
		if row, err := q.First(context.Background(), who{want.User}); err != nil || row.Role != want.Name {
			b.Error(want, row, err)
		}
	}
	find(0) // builds the index
	return find
}

func BenchmarkPreparedLookup(b *testing.B) {
	find := lookup(b, must(millionRoles()), 1_000_000)
	for i := 0; b.Loop(); i++ {
		find(i)
	}
}

// Compare the results of -cpu 1,2.
func BenchmarkParallelLookup(b *testing.B) {
	find := lookup(b, must(mustCompile(accessPolicy).Add(roles(0, 1000))), 1000)
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		for i := 0; pb.Next(); i++ {
			find(i)
		}
	})
}

func BenchmarkAddMillionFacts(b *testing.B) {
	policy, facts := mustCompile(accessPolicy), roles(0, 1_000_000)
	for b.Loop() {
		// The query is part of the cost, since it builds the index.
		if !must(prolog.Holds(b.Context(), must(policy.Add(facts)), "role(user999999, _)", nil)) {
			b.Fatal("the last fact is missing")
		}
	}
}

func BenchmarkDerive(b *testing.B) {
	base, ten := must(millionRoles()), roles(1_000_000, 10)
	hasRole := must(prolog.Prepare[struct{}](base, "role(User, _)"))
	check := func(b *testing.B, p *prolog.Program, user string, want bool) {
		if must(hasRole.On(p).Holds(b.Context(), prolog.Vars{"User": user})) != want {
			b.Fatal(user, "should be", want)
		}
	}
	check(b, base, "user0", true)
	b.Run("add ten and query", func(b *testing.B) {
		for b.Loop() {
			check(b, must(base.Add(ten)), ten[9].User, true)
		}
	})
	b.Run("remove one and query", func(b *testing.B) {
		for b.Loop() {
			check(b, must(base.Remove(Role{"user3", "admin"})), "user3", false)
		}
	})
	b.Run("add one to the last and query", func(b *testing.B) {
		p := base
		for i := 0; b.Loop(); i++ {
			role := Role{"new" + strconv.Itoa(i), "viewer"}
			p = must(p.Add(role))
			check(b, p, role.User, true)
		}
	})
}

func BenchmarkGoPredicate(b *testing.B) {
	program := mustCompile("", prolog.WithPredicate("double", func(n int) int { return 2 * n }))
	b.ResetTimer()
	if !must(prolog.Holds(b.Context(), program, "forall(between(1, N, X), double(X, _))", prolog.Vars{"N": b.N})) {
		b.Fatal("the query failed")
	}
}

func BenchmarkDeriveAmongManyPredicates(b *testing.B) {
	var text strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&text, "p%d(a).\n", i)
	}
	base, ten := mustCompile(accessPolicy+text.String()), roles(0, 10)
	for b.Loop() {
		must(base.Add(ten))
	}
}

// Reports the time from a busy query's deadline to its return.
func BenchmarkCancel(b *testing.B) {
	program := mustCompile("loop :- loop.")
	var worst time.Duration
	for b.Loop() {
		ctx, cancel := context.WithTimeout(b.Context(), time.Millisecond)
		if _, err := prolog.Holds(ctx, program, "loop", nil); !errors.Is(err, context.DeadlineExceeded) {
			b.Fatal(err)
		}
		deadline, _ := ctx.Deadline()
		worst = max(worst, time.Since(deadline))
		cancel()
	}
	b.ReportMetric(worst.Seconds()*1000, "worst-ms")
}
