package compile

import (
	"slices"

	"github.com/lucas/lucas/runtime/internal/cell"
)

// node is a step of the tree that chooses among a predicate's clauses.
// One whose Op is OpEnd is a leaf: instruction pc of a clause.
type node struct {
	Instr
	clause, pc       int
	yes, no, unknown *node
	keys             []cell.Cell
	cases            []*node
}

// facts is what the path to a node has found out about the arguments.
type facts struct {
	keys     [maxSwitched]cell.Cell // zero where not known
	tried    uint16                 // the arguments not to switch on again
	narrowed bool                   // some switch has chosen a branch
	unpacked int                    // the clause whose first instruction a switch has done, or -1
	guard    guard                  // the orders that two small integers can be in
	unsure   bool                   // a guard met something other than small integers
}

// maxSwitched is how many of the first arguments the tree looks at.
const maxSwitched = 8

// guard is a comparison that a clause must pass, of terms that can be read before its head is unified.
type guard struct {
	left, right place
	orders      uint16 // zero if there is none
	pc          int
}

// place is an argument, the head of an argument that is a pair, or a constant.
type place struct {
	arg      uint16
	inPair   bool
	constant cell.Cell
}

type selector struct {
	clauses []*Code
	arity   int
	keys    [][]cell.Cell // by clause and argument
	guards  []guard
	budget  int // nodes that may yet be spent on tests
	tries   map[[2]*node]*node
	leaves  map[[2]int]*node
	failure *node
}

func newSelector(clauses []*Code) *selector {
	s := &selector{
		clauses: clauses, arity: clauses[0].Functor.Arity(), budget: 6*len(clauses) + 16,
		tries: map[[2]*node]*node{}, leaves: map[[2]int]*node{}, failure: &node{Instr: Instr{Op: OpFail}},
	}
	for _, code := range clauses {
		head := code.Cells[0]
		if code.Cells.Functor(head) == cell.Neck {
			head = code.Cells.Arg(head, 0)
		}
		keys := make([]cell.Cell, min(s.arity, maxSwitched))
		for i := range keys {
			keys[i] = code.Cells.Key(code.Cells.Arg(head, i))
		}
		s.keys, s.guards = append(s.keys, keys), append(s.guards, s.guardOf(code))
	}
	return s
}

func (s *selector) tree() *node {
	all := make([]int, len(s.clauses))
	for i := range all {
		all[i] = i
	}
	return s.choose(all, facts{unpacked: -1})
}

// guardOf finds a comparison that follows nothing but unifications.
func (s *selector) guardOf(code *Code) guard {
	pc := slices.IndexFunc(code.Instrs, func(in Instr) bool { return in.Op < OpUnify || in.Op > OpGetStruct })
	in, first := code.Instrs[pc], code.Instrs[0]
	placeOf := func(slot uint16) (place, bool) {
		if first.Op == OpGetPair && slot == first.C {
			return place{arg: first.A, inPair: true}, true
		}
		return place{arg: slot}, int(slot) < s.arity
	}
	left, leftOK := placeOf(in.B)
	right, rightOK := placeOf(in.C)
	if in.K != 0 {
		right, rightOK = place{constant: in.K}, in.K.IsSmallInt()
	}
	if in.Op != OpCompare || in.J != 0 || !leftOK || !rightOK {
		return guard{}
	}
	return guard{left, right, in.N &^ Unordered, pc}
}

// ordersFor returns the orders of known's operands that the guard accepts, if it has the same ones.
func (g guard) ordersFor(known guard) (uint16, bool) {
	switch {
	case g.orders == 0 || known.orders == 0:
	case g.left == known.left && g.right == known.right:
		return g.orders, true
	case g.left == known.right && g.right == known.left:
		return mirrored(g.orders), true
	}
	return 0, false
}

// progress returns the first instruction of a clause that the facts do not make needless, and
// whether the clause is sure to reach a cut.
func (s *selector) progress(clause int, known *facts) (start int, commits bool) {
	for pc, in := range s.clauses[clause].Instrs {
		var key cell.Cell
		if in.A < maxSwitched && int(in.A) < s.arity {
			key = known.keys[in.A]
		}
		orders, guarded := s.guards[clause].ordersFor(known.guard)
		switch {
		case pc == 0 && known.unpacked == clause,
			in.Op == OpUnify && in.K != 0 && in.K == key,
			guarded && pc == s.guards[clause].pc && known.guard.orders&^orders == 0:
			if start == pc {
				start++
			}
		case in.Op == OpGetPair && key == cell.Cell(cell.Pair):
		case in.Op == OpGetStruct && in.K == key:
		default:
			return start, in.Op == OpCut
		}
	}
	return start, false
}

// choose returns the tree for the candidate clauses.
func (s *selector) choose(candidates []int, known facts) *node {
	var possible []int
	for _, clause := range candidates {
		if orders, ok := s.guards[clause].ordersFor(known.guard); ok && orders&known.guard.orders == 0 {
			continue
		}
		possible = append(possible, clause)
		if _, commits := s.progress(clause, &known); commits {
			break
		}
	}
	if len(possible) > 1 && s.budget > 0 {
		if arg, ok := s.switchArg(possible, &known); ok {
			return s.switchOn(arg, possible, known)
		}
		if n := s.guardNode(possible, known); n != nil {
			return n
		}
	}
	return s.tryEach(possible, known)
}

// switchArg returns the first argument that tells candidates apart, and is worth a look.
func (s *selector) switchArg(candidates []int, known *facts) (int, bool) {
	if known.narrowed && len(candidates) <= 3 && !slices.ContainsFunc(candidates[:len(candidates)-1], s.mayLeaveChoice) {
		// A cut will remove the choice anyway, so only a constant argument repays a switch.
		for arg, key := range s.keys[candidates[0]] {
			if _, commits := s.progress(candidates[0], known.with(arg, key)); known.tried&(1<<arg) == 0 && key.IsAtomic() &&
				(commits || s.keysAt(arg, candidates)[0] != 0 && len(s.keysAt(arg, candidates)) > 1) {
				return arg, true
			}
		}
		return 0, false
	}
	for arg := range min(s.arity, maxSwitched) {
		keys := s.keysAt(arg, candidates)
		open := slices.ContainsFunc(candidates, func(c int) bool { return s.keys[c][arg] == 0 })
		if known.tried&(1<<arg) == 0 && (len(keys) > 1 || len(keys) == 1 && open && (known.tried == 0 || keys[0] != cell.Cell(cell.Pair))) {
			return arg, true
		}
	}
	// A pair that every clause wants can at least be unpacked on the way, for a guard to see.
	if first := s.clauses[candidates[0]].Instrs[0]; first.Op == OpGetPair && first.A < maxSwitched && known.tried&(1<<first.A) == 0 {
		return int(first.A), s.guards[candidates[0]].orders != 0
	}
	return 0, false
}

func (s *selector) mayLeaveChoice(clause int) bool {
	for _, in := range s.clauses[clause].Instrs {
		if in.Op == OpCut || in.Op >= OpCall0 && in.Op <= OpTryIf {
			return in.Op != OpCut
		}
	}
	return true
}

func (f facts) with(arg int, key cell.Cell) *facts {
	f.keys[arg], f.narrowed = key, true
	return &f
}

// keysAt returns the different keys that the candidates have for an argument, a pair's first.
func (s *selector) keysAt(arg int, candidates []int) []cell.Cell {
	var keys []cell.Cell
	for _, clause := range candidates {
		switch key := s.keys[clause][arg]; {
		case key == 0 || slices.Contains(keys, key):
		case key == cell.Cell(cell.Pair):
			keys = slices.Insert(keys, 0, key)
		default:
			keys = append(keys, key)
		}
	}
	return keys
}

func (s *selector) switchOn(arg int, candidates []int, known facts) *node {
	known.tried |= 1 << arg
	keys := s.keysAt(arg, candidates)
	s.budget -= len(keys)
	taking := func(key cell.Cell) []int {
		return slices.DeleteFunc(slices.Clone(candidates), func(c int) bool { return s.keys[c][arg] != 0 && s.keys[c][arg] != key })
	}
	n := &node{Instr: Instr{Op: OpSwitch, A: uint16(arg)}}
	if len(keys) > 2 || len(keys) == 2 && (keys[0] != cell.Cell(cell.Pair) && keys[1] != cell.Cell(cell.Pair)) {
		for _, key := range keys {
			n.keys, n.cases = append(n.keys, key), append(n.cases, s.choose(taking(key), *known.with(arg, key)))
		}
		n.no, n.unknown = s.choose(taking(0), *known.with(arg, 0)), s.choose(candidates, known)
		return n
	}
	n.Op, n.K = OpSwitchOne, keys[0]
	chosen, found := taking(n.K), known.with(arg, n.K)
	if first := s.clauses[chosen[0]].Instrs[0]; first.Op == OpGetPair && first.A == n.A && known.unpacked < 0 {
		n.Op, n.B, n.D, found.unpacked = OpSwitchPair, first.C, first.D, chosen[0]
	}
	n.yes = s.choose(chosen, *found)
	rest := known
	rest.tried &^= 1 << arg
	n.no = s.choose(slices.DeleteFunc(slices.Clone(candidates), func(c int) bool { return s.keys[c][arg] == n.K }), rest)
	n.unknown = s.choose(candidates, known)
	return n
}

// guardNode tests the first candidate's guard ahead of its head, or returns nil if it cannot.
func (s *selector) guardNode(candidates []int, known facts) *node {
	first := candidates[0]
	g := s.guards[first]
	possible := uint16(Less | Equal | Greater)
	if orders, same := g.ordersFor(known.guard); same {
		if possible = known.guard.orders; orders != g.orders || g.left != known.guard.left {
			possible = mirrored(possible)
		}
	}
	if g.orders == 0 || possible&^g.orders == 0 || known.unsure || (g.left.inPair || g.right.inPair) && known.unpacked != first {
		return nil
	}
	s.budget -= 2
	compare := s.clauses[first].Instrs[g.pc]
	n := &node{Instr: Instr{Op: OpGuard, N: compare.N, B: compare.B, C: compare.C, K: compare.K}}
	passed, failed, unsure := known, known, known
	passed.guard, failed.guard, unsure.unsure = g, g, true
	passed.guard.orders, failed.guard.orders = possible&g.orders, possible&^g.orders
	n.yes, n.no, n.unknown = s.choose(candidates, passed), s.choose(candidates, failed), s.tryEach(candidates, unsure)
	return n
}

// tryEach returns a chain of choices.
func (s *selector) tryEach(candidates []int, known facts) *node {
	if len(candidates) == 0 {
		return s.failure
	}
	clause := candidates[0]
	start, _ := s.progress(clause, &known)
	if len(candidates) == 1 {
		if s.clauses[clause].Instrs[start].Op == OpCut {
			start++ // there is no choice to cut
		}
		return s.leaf(clause, start)
	}
	// The first clause may write over what was unpacked.
	known.unpacked, known.guard = -1, guard{}
	ways := [2]*node{s.leaf(clause, start), s.tryEach(candidates[1:], known)}
	if s.tries[ways] == nil {
		s.tries[ways] = &node{Instr: Instr{Op: OpTry, N: uint16(s.arity + FrameHeader)}, yes: ways[0], no: ways[1]}
	}
	return s.tries[ways]
}

func (s *selector) leaf(clause, pc int) *node {
	at := [2]int{clause, pc}
	if s.leaves[at] == nil {
		s.leaves[at] = &node{clause: clause, pc: pc}
	}
	return s.leaves[at]
}
