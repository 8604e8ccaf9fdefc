package compile

import "github.com/lucas/lucas/runtime/internal/cell"

// IsGuard reports whether goals with the functor are tests, unifications or cuts. Those that a
// clause starts with can spare it a choice point.
func IsGuard(f cell.Functor) bool {
	g := goal{kind: inlineGoals[f]}
	return g.isTest() || g.kind == unifyGoal || g.kind == cutGoal || f == notUnifyFunctor
}
