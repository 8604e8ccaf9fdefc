package compile

import (
	"github.com/lucas/lucas/runtime/internal/arith"
	"github.com/lucas/lucas/runtime/internal/cell"
)

// ArithmeticGoals are the goals that evaluate, as the D of an instruction numbers them.
var ArithmeticGoals = [...]cell.Functor{
	cell.KnownFunctor("is", 2), cell.KnownFunctor("<", 2), cell.KnownFunctor("=:=", 2), cell.KnownFunctor("=<", 2),
	cell.KnownFunctor(">", 2), cell.KnownFunctor(`=\=`, 2), cell.KnownFunctor(">=", 2),
}

var evaluables = func() map[cell.Functor]int {
	indexes := make(map[cell.Functor]int, len(arith.Evaluables))
	for i, e := range arith.Evaluables {
		indexes[cell.KnownFunctor(e.Name, e.Arity)] = i
	}
	return indexes
}()

// Evaluable returns the place of a functor in arith.Evaluables.
func Evaluable(f cell.Functor) (int, bool) {
	i, ok := evaluables[f]
	return i, ok
}
