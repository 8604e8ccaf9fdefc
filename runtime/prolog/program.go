package prolog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"reflect"
	"slices"

	"github.com/lucas/lucas/runtime/internal/cell"
	"github.com/lucas/lucas/runtime/internal/lib"
	"github.com/lucas/lucas/runtime/internal/load"
	"github.com/lucas/lucas/runtime/internal/machine"
)

// Program is a compiled database that never changes. Any number of goroutines may query it and
// derive others from it at once. What a query asserts, retracts or sets is private to that query,
// and ends with it. The zero Program has no clauses.
type Program struct {
	image    *machine.Image
	settings *settings
	history
}

// orEmpty gives the zero Program its meaning.
func (p *Program) orEmpty() Program {
	if p.image == nil {
		return Program{image: lib.Base(), settings: new(settings)}
	}
	return *p
}

func (p *Program) open() (*session, error) {
	if p == nil {
		return nil, errNoDatabase
	}
	program := p.orEmpty()
	return borrowSession(program.image, program.settings), nil
}

// Compile loads a program and runs its directives, but not the goal of initialization(Goal, main).
// The program has no files, streams or environment but those that the options grant.
//
// Loading is all or nothing: after any error there is no program. The errors are joined as those of
// [Interpreter.Consult] are. The warnings come in either case, and include each call to a predicate
// that is not defined, so declare as dynamic one whose facts will come from [Program.Add].
func Compile(ctx context.Context, source Source, options ...Option) (*Program, []Warning, error) {
	return compileSource(ctx, source, options, false)
}

// Check reports what [Compile] would, without running the program: it obeys declarations and loads
// the files that they name, but only looks for undefined predicates in other directives.
func Check(ctx context.Context, source Source, options ...Option) ([]Warning, error) {
	_, warnings, err := compileSource(ctx, source, options, true)
	return warnings, err
}

func compileSource(ctx context.Context, source Source, options []Option, dryRun bool) (*Program, []Warning, error) {
	var l *loading
	p, err := Program{image: lib.Base(), settings: settings{}.with(options)}.derive(ctx, func(r *run) error {
		l = newLoading(r)
		l.loader.DryRun = dryRun
		if err := define(r.m, options); err != nil {
			return err
		}
		if err := l.load(source); err != nil {
			return err
		}
		undefined, err := load.FindUndefined(r.m)
		for _, w := range undefined {
			l.warn(w)
		}
		return err
	})
	if err = l.result(err); err != nil {
		return nil, l.warnings, err
	}
	return p, l.warnings, nil
}

// derive makes a program from what change does to a new world on this one.
func (p Program) derive(ctx context.Context, change func(*run) error) (_ *Program, err error) {
	s := new(session)
	s.reset(p.image, p.settings)
	defer func() {
		if closeErr := s.world.Close(); err == nil {
			err = closeErr
		}
	}()
	r := s.begin(ctx)
	if err := r.end(change(r)); err != nil {
		return nil, err
	}
	return &Program{image: s.world.Freeze(), settings: p.settings}, nil
}

// With returns a program with the same clauses and further options: another output for one
// request, say, or tighter limits. The receiver is unchanged.
func (p *Program) With(options ...Option) (*Program, error) {
	next := p.orEmpty()
	next.settings = next.settings.with(options)
	if !slices.ContainsFunc(options, func(o Option) bool { return o.define != nil }) {
		return &next, nil
	}
	return next.derive(context.Background(), func(r *run) error { return define(r.m, options) })
}

// Add returns a program that also has the given facts, after the clauses that their predicates have
// already. Each argument is a struct, a term, or a slice of them. The receiver is unchanged, and the
// cost follows the number of new facts, not the size of the database.
//
// The memory limit does not apply to these facts.
func (p *Program) Add(facts ...any) (*Program, error) { return p.change(facts, addFact) }

// Remove returns a program without the facts that unify with any of the given ones, so that a
// term.Var matches everything. Rules stay. A fact that is not there is no error.
// Otherwise it is like [Program.Add], but for one call in a long while: when as many facts have gone
// as are left, it copies the added ones, to let go of the others' atoms.
func (p *Program) Remove(facts ...any) (*Program, error) {
	removals := 0
	next, err := p.change(facts, func(m *machine.Machine, key machine.Key, own *machine.Proc, fact cell.Cell) error {
		erased, err := removeFact(m, key, own, fact)
		removals += max(erased, 1)
		return err
	})
	if err != nil {
		return nil, err
	}
	next.removals += removals
	return next.tidied()
}

// factChange applies a fact to its predicate, which is nil if the program has none of its own.
type factChange func(m *machine.Machine, key machine.Key, own *machine.Proc, fact cell.Cell) error

func addFact(m *machine.Machine, key machine.Key, own *machine.Proc, fact cell.Cell) error {
	mode := machine.AssertZ
	if own != nil && !own.Is(machine.Dynamic) {
		mode = machine.Consult
	}
	_, err := m.AddClause(key.Module, fact, mode, machine.Position{})
	return err
}

func removeFact(m *machine.Machine, key machine.Key, own *machine.Proc, fact cell.Cell) (erased int, err error) {
	if err := m.CheckDefinable(key); err != nil || own == nil {
		return 0, err
	}
	erased, err = m.EraseMatching(own, fact, true)
	if w := m.World(); erased > 0 && w.Own(key).ClauseCount() == 0 {
		w.Declare(key, machine.Dynamic) // so that a call fails, and raises no existence error
	}
	return erased, err
}

func (p *Program) change(facts []any, apply factChange) (*Program, error) {
	old := p.orEmpty()
	next, err := old.derive(context.Background(), func(r *run) error {
		r.m.World().MemoryLimit = math.MaxInt64 / 4
		e, count := encoder{m: r.m}, 0
		for _, arg := range facts {
			for value := range eachFact(reflect.ValueOf(arg)) {
				count++
				if err := changeOne(&e, value, apply); err != nil {
					return fmt.Errorf("prolog: fact %d: %w", count, publicError(r.m, err))
				}
				if r.m.HeapSize() > factHeap {
					// The facts have been copied to the database, and the heap holds only garbage.
					if err := r.m.Close(); err != nil {
						return err
					}
					r.m = r.session.world.NewMachine(context.Background())
					e.m = r.m
				}
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	next.history = old.history
	next.origin = cmp.Or(old.origin, old.image)
	return next, nil
}

// factHeap is a size of heap that a pooled machine has room for.
const factHeap = 768

// eachFact yields the elements of a slice or array, and any other value itself.
func eachFact(v reflect.Value) iter.Seq[reflect.Value] {
	return func(yield func(reflect.Value) bool) {
		if !v.IsValid() || shapeOf(v.Type()).in != listForm && v.Type() != termListType {
			yield(v)
			return
		}
		for i := 0; i < v.Len() && yield(v.Index(i)); i++ {
		}
	}
}

var (
	directive   = cell.KnownFunctor(":-", 1)
	grammarRule = cell.KnownFunctor("-->", 2)
)

func changeOne(e *encoder, value reflect.Value, apply factChange) error {
	m := e.m
	e.vars = nil
	fact, err := e.encode(value)
	if err != nil {
		return err
	}
	if !fact.IsCompound() {
		for value.Kind() == reflect.Interface || value.Kind() == reflect.Pointer {
			value = value.Elem()
		}
		if !value.IsValid() || shapeOf(value.Type()).in == stringForm {
			return errors.New("want a struct or a term, not nil or a string, which is never parsed")
		}
	}
	key, head, body, err := m.SplitClause(cell.User, fact)
	if err != nil {
		return err
	}
	if f := key.Functor; body != cell.True || f == directive || f == grammarRule || f == cell.Pair {
		return fmt.Errorf("%s is not a fact", clippedText(m, fact))
	}
	own := m.World().Lookup(key)
	if own != nil && own.Module == cell.System {
		own = nil
	} else if own != nil {
		key = own.Key
	}
	return apply(m, key, own, head)
}
