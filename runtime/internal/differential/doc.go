// Package differential holds only tests, which check that no optimisation changes an answer.
//
// They generate programs from seeds, and compare what the engine prints with a small reference
// interpreter and, where it is installed, with SWI-Prolog. A difference is shrunk before it is shown.
//
//	LUCAS_SEEDS=100000 go test -timeout 0 ./runtime/internal/differential    that many seeds
//	LUCAS_SEEDS=1 LUCAS_FIRST_SEED=42 go test ./runtime/internal/differential    one seed again
//	go test -tags lucas_collect ./runtime/internal/differential    the collector at every chance
package differential
