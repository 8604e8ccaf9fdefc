package machine

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/lucas/lucas/runtime/internal/cell"
	"github.com/lucas/lucas/runtime/internal/compile"
)

// BaseBuilder makes the image that all others stand on. Every process does so as it starts, so it
// only names things: a library predicate's text is read when the predicate is first called.
type BaseBuilder struct {
	world *World
	spare []Proc
	image *Image
	read  ClauseReader
}

// ClauseReader reads the text of a library predicate, and hands over each clause.
type ClauseReader func(m *Machine, text string, add func(clause cell.Cell) error) error

// LibraryPredicate is a predicate of the module cell.System that is written in Prolog.
type LibraryPredicate struct {
	Functor    cell.Functor
	Properties Property
	Meta       string
	Clauses    int
	Text       string
}

// unread is the text of a library predicate, until it is first needed.
type unread struct {
	once sync.Once
	base *BaseBuilder
	text string
}

// baseGeneration is more than any library predicate has clauses, so all of them are born by then.
const baseGeneration = 1 << 16

// MaxCallArity is the highest N for which there is a call/N.
const MaxCallArity = 12

var catchGoal = cell.KnownFunctor("catch", 3)

// NewBaseBuilder starts a base image with call/N and catch/3, which are part of the machine.
func NewBaseBuilder(read ClauseReader) *BaseBuilder {
	const expected = 1 << 11
	names := cell.KnownNames()
	w := &World{MemoryLimit: DefaultMemoryLimit, generation: baseGeneration, image: new(Image)}
	w.atoms.own = atomLayer{first: cell.FirstNamed, names: slices.Clone(names)}
	w.atoms.own.names[cell.System.AtomID()-cell.FirstNamed] = ""
	w.atoms.own.grow(expected - len(names))
	w.procs = procTable{
		links: make([]*Proc, 0, expected), added: make(map[Key]int32, expected*3/4),
		modules: []cell.Cell{cell.System, cell.User}, version: newVersion(),
	}
	b := &BaseBuilder{world: w, read: read}
	for n := 1; n <= MaxCallArity; n++ {
		p := b.add(cell.NewFunctor(cell.Call.Name(), n), compile.OpCallGoal)
		if p.meta = string(rune('0'+min(n-1, 9))) + "???????????"[:n-1]; n <= 8 {
			p.properties = Locked
		}
	}
	p := b.add(catchGoal, compile.OpUnknown)
	p.meta, p.properties = "0?0", Locked
	p.entry.Store(&compile.Catch(p.Functor, linker{w}.Slot(cell.System, cell.Call)).Instrs[0])
	return b
}

// Atom returns the atom with a name that lasts as long as the process. Every atom in the text of a
// library predicate must be made here first.
func (b *BaseBuilder) Atom(name string) cell.Cell {
	atom, hash, ok := b.world.findAtom(name)
	if !ok {
		atom = b.world.newAtom(name, hash)
	}
	return atom
}

func (b *BaseBuilder) add(f cell.Functor, op compile.Op) *Proc {
	if len(b.spare) == 0 {
		b.spare = make([]Proc, 128)
	}
	p, t := b.spare[0].init(Key{cell.System, f}, op), &b.world.procs
	b.spare = b.spare[1:]
	if t.added[p.Key] = int32(len(t.links)); len(t.added) == len(t.links) {
		panic(fmt.Sprintf("%s/%d is defined twice", b.world.Name(f.Name()), f.Arity()))
	}
	t.links = append(t.links, p)
	return p
}

// AddBuiltin defines a predicate written in Go.
func (b *BaseBuilder) AddBuiltin(row *Builtin) {
	p := b.add(cell.NewFunctor(b.Atom(row.Name), row.Arity), compile.OpBuiltin)
	p.run, p.meta, p.again.Op = row.Run, row.Meta, compile.OpRedo
	if row.Doc == "" {
		p.properties |= Private
	}
	if row.ISO != "" {
		p.properties |= Locked
	}
}

// AddLibrary defines a predicate written in Prolog.
func (b *BaseBuilder) AddLibrary(l *LibraryPredicate) {
	p := b.add(l.Functor, compile.OpPrepare)
	p.properties, p.meta, p.count = l.Properties, l.Meta, l.Clauses
	if p.Is(Dynamic) {
		p.own, p.lineage, p.layers = new(store), new(owner), func() []*store { return nil }
	} else {
		p.unread = &unread{base: b, text: l.Text}
	}
}

// Image returns the finished image.
func (b *BaseBuilder) Image() *Image {
	w := b.world
	// It gets its name only now, so that no text reads as it.
	w.atoms.own.names[cell.System.AtomID()-cell.FirstNamed] = "system"
	layers := []*atomLayer{&w.atoms.own}
	b.image = &Image{
		atoms: func() []*atomLayer { return layers }, nextAtom: w.atoms.own.end(),
		procs: w.procs.freeze(), generation: w.generation,
	}
	return b.image
}

// readClauses makes sure that a library predicate has its clauses. The library is part of the
// binary and a test reads all of it, so a fault here is one of lucas.
func (p *Proc) readClauses() {
	u := p.unread
	if u == nil {
		return
	}
	u.once.Do(func() {
		w := u.base.image.NewWorld()
		m := w.NewMachine(context.Background())
		p.own = new(store)
		err := u.base.read(m, u.text, func(term cell.Cell) error {
			key, head, body, err := m.SplitClause(cell.System, term)
			if err != nil || key != p.Key {
				return fmt.Errorf("a clause of another predicate (%w)", err)
			}
			c, err := m.newClause(head, body)
			if err == nil {
				c.order = int64(p.own.all.live) + 1
				p.own.all.add(c)
			}
			return err
		})
		if err != nil || len(w.atoms.own.names) > 0 || int(p.own.all.live) != p.count {
			panic(fmt.Sprintf("library predicate %s/%d: %d of %d clauses read, atoms not foreseen: %q, error: %v",
				w.Name(p.Functor.Name()), p.Functor.Arity(), p.own.all.live, p.count, w.atoms.own.names, err))
		}
		_ = m.Close() // it ran no goal
	})
}
