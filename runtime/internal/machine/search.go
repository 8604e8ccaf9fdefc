package machine

import (
	"github.com/lucas/lucas/runtime/internal/cell"
	"github.com/lucas/lucas/runtime/internal/compile"
)

// prepare decides how a predicate runs, on its first call after a change, and returns its entry.
// A static one of modest size becomes one piece of code. Otherwise each call searches its clauses.
// Goroutines that share the predicate may race here; the first one's result stands.
func (m *Machine) prepare(p *Proc) *compile.Instr {
	if !p.Exists() {
		return p.variant(compile.OpUnknown)
	}
	if p.Is(Tabled) {
		p.entry.CompareAndSwap(&p.first, p.variant(compile.OpTabled))
	} else {
		p.entry.CompareAndSwap(&p.first, m.clauseEntry(p))
	}
	return p.entry.Load()
}

func (m *Machine) clauseEntry(p *Proc) *compile.Instr {
	p.readClauses()
	if entry := m.assemble(p); entry != nil {
		return entry
	}
	return p.variant(compile.OpClauses)
}

func (p *Proc) variant(op compile.Op) *compile.Instr {
	in := p.first
	in.Op = op
	return &in
}

func (m *Machine) assemble(p *Proc) *compile.Instr {
	if p.Is(Dynamic) || p.count == 0 || p.count > compile.MaxAssembled {
		return nil
	}
	codes := make([]*compile.Code, 0, p.count)
	for c := range m.Clauses(p) {
		code := m.compile(p, c)
		if code == uncompilable {
			return nil
		}
		codes = append(codes, code)
	}
	self, _ := m.world.procs.find(p.Key)
	if m.world.procs.links[self] != p || p.Is(Tabled) {
		self = -1
	}
	return compile.Assemble(codes, self)
}

// uncompilable stands for the code of a clause that has to be interpreted.
var uncompilable = new(compile.Code)

func (m *Machine) compile(p *Proc, c *Clause) *compile.Code {
	m.work -= 8 * len(c.cells)
	if c.kind&sharesSubterms == 0 {
		if code := compile.Compile(p.source(c), linker{m.world}); code != nil {
			return code
		}
	}
	return uncompilable
}

// callClauses calls a predicate by searching its clauses.
func (m *Machine) callClauses() error {
	p := procOf(m.p)
	args := m.slots(int(m.p.N))
	m.world.NoteRead(p)
	if only, decided := p.lookUp(m.heap, args); decided && only == nil {
		m.p = &failInstr
		return nil
	} else if decided {
		return m.runClause(p, only, args, m.mark(m.b))
	}
	var c cursor
	if err := c.open(m, p, args); err != nil {
		return err
	}
	if !c.skip(m, args) {
		m.p = &failInstr
		return nil
	}
	return m.tryClause(p, &c, args, nil)
}

// nextClause goes on with the search whose choice backtracking has just popped.
func (m *Machine) nextClause() error {
	popped := m.b.above()
	c := cursor{next: popped.next, generation: popped.state}
	if popped.extra != nil {
		c = popped.extra.cursor
	}
	return m.tryClause(procOf(m.p), &c, m.slots(int(m.p.N)), popped.extra)
}

// tryClause runs the clause that the cursor is at, with a choice only if a later one may match.
func (m *Machine) tryClause(p *Proc, c *cursor, args []cell.Cell, spare *resumption) error {
	clause, barrier := c.take(), m.mark(m.b)
	if c.skip(m, args) {
		b := m.pushChoice(&p.again, len(args))
		b.next, b.state, b.extra = c.next, c.generation, nil
		if len(c.others) > 0 || c.layers != nil {
			if b.extra = spare; spare == nil {
				b.extra = new(resumption)
			}
			b.extra.cursor = *c
		}
	}
	return m.runClause(p, clause, args, barrier)
}

// runClause runs one clause, whose cut goes back to barrier.
func (m *Machine) runClause(p *Proc, clause *Clause, args []cell.Cell, barrier cell.Cell) error {
	if clause.IsRule() {
		code := clause.code.Load()
		if code == nil {
			clause.code.CompareAndSwap(nil, m.compile(p, clause))
			code = clause.code.Load()
		}
		if code != uncompilable {
			if m.p = &code.Instrs[0]; clause.erased != 0 {
				m.world.retire(m.p)
			}
			return nil
		}
	}
	m.p, m.running = nil, nil
	body, ok := m.unifyHead(clause, args)
	if ok && body != cell.True {
		_, err := m.TailCall(cell.System, m.NewCompound(runBody, body, p.Module, barrier))
		return err
	}
	m.goOn(ok)
	return nil
}
