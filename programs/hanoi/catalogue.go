// Package hanoi solves the Towers of Hanoi in several ways, each in Prolog and in
// Go. The programs are reached through package programs; the functions here
// give the moves themselves.
package hanoi

import (
	_ "embed"

	"github.com/lucas/lucas/programs/internal/catalogue"
)

var (
	//go:embed hanoi.pl
	hanoiProlog string
	//go:embed hanoi.go
	hanoiGo string
	//go:embed classic.pl
	classicProlog string
	//go:embed classic.go
	classicGo string
	//go:embed iterative.pl
	iterativeProlog string
	//go:embed iterative.go
	iterativeGo string
	//go:embed tail.pl
	tailProlog string
	//go:embed tail.go
	tailGo string
	//go:embed kth.pl
	kthProlog string
	//go:embed kth.go
	kthGo string
	//go:embed pegs.pl
	pegsProlog string
	//go:embed pegs.go
	pegsGo string
	//go:embed recurrence.pl
	recurrenceProlog string
	//go:embed recurrence.go
	recurrenceGo string
	//go:embed stewart.pl
	stewartProlog string
	//go:embed stewart.go
	stewartGo string
	//go:embed shortest.pl
	shortestProlog string
	//go:embed shortest.go
	shortestGo string
)

func init() {
	catalogue.Add(catalogue.Entry{
		Name: "hanoi", Summary: "The original clauses, for N discs",
		Source: hanoiProlog, Goal: "hanoi(%d)",
		TwinSource: hanoiGo, Twin: printOriginal,
		Sizes: []int{10, 14, 18}, MaxSize: 64,
	})
	catalogue.Add(catalogue.Entry{
		Name: "hanoi-classic", Summary: "The moves in the classic C program's words",
		Source: classicProlog, Goal: "towers(%d)",
		TwinSource: classicGo, Twin: printClassic,
		Sizes: []int{10, 14, 18}, MaxSize: 64,
	})
	catalogue.Add(catalogue.Entry{
		Name: "hanoi-iterative", Summary: "The moves from a loop over three stacks",
		Source: iterativeProlog, Goal: "hanoi(%d)",
		TwinSource: iterativeGo, Twin: printIterative,
		Sizes: []int{10, 14, 18}, MaxSize: 64,
	})
	catalogue.Add(catalogue.Entry{
		Name: "hanoi-tail", Summary: "The moves from tail calls and an agenda",
		Source: tailProlog, Goal: "hanoi(%d)",
		TwinSource: tailGo, Twin: printFromAgenda,
		Sizes: []int{10, 14, 18}, MaxSize: 64,
	})
	catalogue.Add(catalogue.Entry{
		Name: "hanoi-kth", Summary: "Moves 1, 10, 100 and so on, each found directly",
		Source: kthProlog, Goal: "print_samples(%d)",
		TwinSource: kthGo, Twin: printSamples,
		Sizes: []int{64, 256, 1024}, MaxSize: 10_000,
	})
	catalogue.Add(catalogue.Entry{
		Name: "hanoi-pegs", Summary: "The moves on four pegs, by Frame and Stewart's method",
		Source: pegsProlog, Goal: "hanoi(%d, 4)",
		TwinSource: pegsGo, Twin: printFourPegs,
		Sizes: []int{32, 64, 100}, MaxSize: 1_000,
	})
	catalogue.Add(catalogue.Entry{
		Name: "hanoi-recurrence", Summary: "The number of moves, from the tabled recurrence",
		Source: recurrenceProlog, Goal: "print_count(%d)",
		TwinSource: recurrenceGo, Twin: printRecurrence,
		Sizes: []int{100, 1_000, 5_000}, MaxSize: 100_000,
	})
	catalogue.Add(catalogue.Entry{
		Name: "hanoi-stewart", Summary: "The number of moves on three to six pegs, by tabled search",
		Source: stewartProlog, Goal: "print_counts(%d)",
		TwinSource: stewartGo, Twin: printStewart,
		Sizes: []int{20, 64, 200}, MaxSize: 2_000,
	})
	catalogue.Add(catalogue.Entry{
		Name: "hanoi-shortest", Summary: "A shortest way between two scattered positions, tabled",
		Source: shortestProlog, Goal: "print_example(%d)",
		TwinSource: shortestGo, Twin: printShortestExample,
		Sizes: []int{5, 8, 10}, MaxSize: 13,
	})
}
