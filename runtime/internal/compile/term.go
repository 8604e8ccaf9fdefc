package compile

import (
	"unsafe"

	"github.com/lucas/lucas/runtime/internal/cell"
)

// maxMatched is the size of the largest term that is matched piece by piece. Each piece carries a
// template of itself, so a larger term is built whole and then unified.
const maxMatched = 48

func isConstant(term cell.Cell) bool { return !term.IsPointer() }

// load returns a value that holds the term.
func (c *compiler) load(term cell.Cell) value {
	switch {
	case !term.IsVar():
		return c.build(term, false)
	case c.isFresh(term):
		c.needCells(1)
		c.emit(Instr{Op: OpNewVar, A: c.use(c.newHome(term))})
	}
	return c.variable(term).home
}

// loadOrConstant is load for an operand that the instruction can hold itself.
func (c *compiler) loadOrConstant(term cell.Cell) (value, cell.Cell) {
	if isConstant(term) {
		return noValue, term
	}
	return c.load(term), 0
}

func (c *compiler) useOrNone(v value) uint16 {
	if v == noValue {
		return 0
	}
	return c.use(v)
}

// build makes a term that is not a variable.
func (c *compiler) build(term cell.Cell, lasting bool) value {
	c.needCells(c.size(term, 2*maxClauseCells))
	in := Instr{Op: OpConst, K: term}
	args := c.Args(term)
	switch {
	case term.IsPair() && c.hasHome(args[0]) && (c.hasHome(args[1]) || isConstant(args[1])):
		tail, constant := c.loadOrConstant(args[1])
		in = Instr{Op: OpPair, B: c.use(c.load(args[0])), C: c.useOrNone(tail), K: constant}
	case term.IsPointer():
		cells, boxes := c.template(term, value(len(c.spans)))
		in = Instr{Op: OpBuild, N: uint16(len(cells)), J: int32(len(cells)), K: term & cell.TagMask, Ref: unsafe.Pointer(&cells[0])}
		if boxes {
			in.Op = OpBuildAny
		}
	}
	result := c.define(lasting)
	in.A = c.use(result)
	c.emit(in)
	return result
}

func (c *compiler) hasHome(term cell.Cell) bool { return term.IsVar() && !c.isFresh(term) }

// template lays a term out as it will be on the heap. Variables with no home, or with one
// defined as late as since, are made by it.
func (c *compiler) template(term cell.Cell, since value) (cells []cell.Cell, boxes bool) {
	c.templates++
	place := func(term cell.Cell) cell.Cell {
		at := cell.Pointer(term.Tag(), len(cells))
		switch term.Tag() {
		case cell.TagBox:
			cells, boxes = append(cells, c.Box(term)...), true
		case cell.TagStr:
			cells = append(cells, cell.Cell(c.Functor(term)))
		}
		cells = append(cells, c.Args(term)...)
		return at
	}
	place(term)
	for i := 0; i < len(cells); i++ {
		switch term := cells[i]; {
		case term.IsHeader():
			i += term.HeaderSize()
		case term.IsVar():
			v, tag := c.variable(term), TemplateSlot
			if v.home == noValue {
				c.newHome(term)
			}
			if v.home >= since && v.stamp != c.templates {
				tag = TemplateNew
			}
			v.stamp = c.templates
			cells[i] = cell.Pointer(tag, int(c.use(v.home)))
		case term.IsPointer():
			at := place(term)
			cells[i] = at
		}
	}
	return cells, boxes
}

// match unifies a value with a term. If the term is a fresh variable, the value must be lasting.
func (c *compiler) match(v value, term cell.Cell) {
	if c.isFresh(term) {
		c.setHome(term, v)
		return
	}
	args, size := c.Args(term), c.size(term, maxMatched)
	if !term.IsCompound() || size > maxMatched || c.hasBox(term) {
		other, constant := c.loadOrConstant(term)
		c.needCells(1)
		c.emit(Instr{Op: OpUnify, A: c.use(v), C: c.useOrNone(other), K: constant})
		return
	}
	c.needCells(size)
	switch {
	case term.IsPair() && c.isFresh(args[1]) && c.isFresh(args[0]) && args[0] != args[1]:
		c.emit(Instr{Op: OpGetPair, A: c.use(v), C: c.use(c.newHome(args[0])), D: c.use(c.newHome(args[1]))})
	case term.IsPair() && c.isFresh(args[1]) && c.hasHome(args[0]):
		c.emit(Instr{Op: OpGetPairVal, A: c.use(v), B: c.use(c.load(args[0])), D: c.use(c.newHome(args[1]))})
	default:
		c.matchCompound(v, term)
	}
}

func (c *compiler) matchCompound(v value, term cell.Cell) {
	args, first := c.Args(term), value(len(c.spans))
	for range args {
		c.define(true)
	}
	in := Instr{Op: OpGetStruct, A: c.use(v), B: c.use(first), D: uint16(len(args)), K: cell.Cell(c.Functor(term))}
	if term.IsPair() {
		in.Op = OpGetList
	}
	at := c.emit(in)
	outer := c.matching
	c.matching = true
	c.matchArgs(args, first)
	c.matching = outer
	cells, _ := c.template(term, first)
	c.code[at].N, c.code[at].Ref, c.code[at].J = uint16(len(cells)), unsafe.Pointer(&cells[0]), c.distance(at)
}

// matchArgs matches arguments that lie in the values from first on. A variable that is itself
// one of them is at home there, even if it also occurs inside an earlier one.
func (c *compiler) matchArgs(args []cell.Cell, first value) {
	var homed [MaxProcArity/64 + 1]uint64
	for i, arg := range args {
		if c.isFresh(arg) {
			c.setHome(arg, first+value(i))
			homed[i/64] |= 1 << (i % 64)
		}
	}
	for i, arg := range args {
		if homed[i/64]&(1<<(i%64)) == 0 {
			c.match(first+value(i), arg)
		}
	}
}

func (c *compiler) hasBox(term cell.Cell) bool {
	for _, arg := range c.Args(term) {
		if c.hasBox(arg) {
			return true
		}
	}
	return term.Tag() == cell.TagBox
}

// unify compiles the goal left = right.
func (c *compiler) unify(left, right cell.Cell) {
	if c.isFresh(right) || !left.IsVar() {
		left, right = right, left
	}
	switch {
	case c.isFresh(left) && !right.IsVar():
		// The variable may have got a home by now, if it occurs in the term.
		c.match(c.build(right, true), left)
	case c.isFresh(left) && c.isFresh(right):
		c.needCells(1)
		c.setHome(right, c.define(true))
		c.emit(Instr{Op: OpNewVar, A: c.use(c.load(right))})
		c.match(c.load(right), left)
	case c.isFresh(left):
		c.match(c.load(right), left)
	default:
		c.match(c.load(left), right)
	}
}
