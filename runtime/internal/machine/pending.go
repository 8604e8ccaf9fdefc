package machine

import "github.com/lucas/lucas/runtime/internal/compile"

const minSweepDebt = 1 << 20

var uncompilable = new(compile.Code)

func (m *Machine) run() (bool, error)                  { panic("no dispatch loop yet") }
func (m *Machine) codeAt(*compile.Instr) *compile.Code { return nil }
func (w *World) addDebt(int64)                         {}
func (w *World) retire(*compile.Instr)                 {}
