package machine

import (
	"slices"

	"github.com/lucas/lucas/runtime/internal/cell"
)

// Walk visits the dereferenced subterms of a term, depth first and from the left, until visit
// returns false. It ends on cyclic terms and is linear on shared ones, so a subterm that occurs
// more than once may or may not be visited again. Visit may bind variables and make terms.
func (m *Machine) Walk(term cell.Cell, visit func(cell.Cell) bool) error {
	todo := append(m.walking[:0], term)
	m.walking = nil
	defer func() { m.walking = todo }()
	var watch repeats
	var seen bitmap
	for steps := 0; len(todo) > 0; steps++ {
		term, todo = m.Deref(todo[len(todo)-1]), todo[:len(todo)-1]
		if err := m.Poll(1); err != nil {
			return err
		}
		if steps > shortWalk && term.IsCompound() && watch.notice(m, term, 0) {
			if seen == nil {
				seen = seen.cleared(m.h)
			}
			if i := term.Index(); i/64 < len(seen) && !seen.add(i) {
				continue
			}
		}
		if !visit(term) {
			break
		}
		args := m.Args(term)
		m.work -= len(args)
		if steps += len(args) / 8; len(todo) > 2*m.h+shortWalk {
			watch.found = true
		}
		for _, arg := range slices.Backward(args) {
			todo = append(todo, arg)
		}
	}
	return nil
}

// Variables returns the variables of a term, each once, in the order in which they first occur.
func (m *Machine) Variables(term cell.Cell) ([]cell.Cell, error) {
	var vars []cell.Cell
	// Each is bound for the moment, so that the walk does not meet it again.
	err := m.Walk(term, func(c cell.Cell) bool {
		if c.IsVar() {
			vars = append(vars, c)
			m.heap[c.Index()] = cell.Nil
		}
		return true
	})
	for _, v := range vars {
		m.heap[v.Index()] = v
	}
	return vars, err
}

// Ground reports whether a term has no variables.
func (m *Machine) Ground(term cell.Cell) (bool, error) {
	ground := true
	err := m.Walk(term, func(c cell.Cell) bool {
		ground = !c.IsVar()
		return ground
	})
	return ground, err
}

// Acyclic reports whether a term is finite. It is cheap for a small term.
func (m *Machine) Acyclic(term cell.Cell) (bool, error) {
	if m.isTree(term) {
		return true, nil
	}
	type step struct {
		term cell.Cell
		arg  int
	}
	entered, left := bitmap(nil).cleared(m.h), bitmap(nil).cleared(m.h)
	path := []step{{term: m.Deref(term)}}
	entered.set(path[0].term.Index())
	for len(path) > 0 {
		if err := m.Poll(1); err != nil {
			return false, err
		}
		top := &path[len(path)-1]
		if top.arg == m.Functor(top.term).Arity() {
			left.set(top.term.Index())
			path = path[:len(path)-1]
			continue
		}
		arg := m.Arg(top.term, top.arg)
		top.arg++
		switch {
		case !arg.IsCompound() || left.has(arg.Index()):
		case !entered.add(arg.Index()):
			return false, nil
		default:
			path = append(path, step{term: arg})
		}
	}
	return true, nil
}

// isTree reports whether a plain walk gets to the end of a term before it notices a repeat.
func (m *Machine) isTree(term cell.Cell) bool {
	if term = m.Deref(term); !term.IsCompound() {
		return true
	}
	heap, todo := m.heap, append(m.moving[:0], term)
	var watch repeats
	for steps := 0; len(todo) > 0; {
		term, todo = todo[len(todo)-1], todo[:len(todo)-1]
		args := heap.Args(term)
		if steps += len(args); steps > shortWalk && (watch.notice(m, term, 0) || len(todo) > m.h || m.Poll(len(args)) != nil) {
			return false
		}
		for i := len(args) - 1; i >= 0; i-- {
			if arg := heap.Deref(args[i]); arg.IsCompound() {
				todo = append(todo, arg)
			}
		}
	}
	if cap(todo) <= shortWalk {
		m.moving = todo
	}
	return true
}
