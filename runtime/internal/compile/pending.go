package compile

import (
	"iter"

	"github.com/lucas/lucas/runtime/internal/cell"
)

func Catch(cell.Functor, int) *Code                     { panic("not compiled yet") }
func Callees(Clause) iter.Seq2[cell.Cell, cell.Functor] { panic("not compiled yet") }
