package builtin

import (
	"github.com/lucas/lucas/runtime/internal/cell"
	"github.com/lucas/lucas/runtime/internal/machine"
	"github.com/lucas/lucas/runtime/internal/stream"
)

// Host is what the Go program grants a world. The zero value grants nothing.
type Host struct {
	Streams stream.Config
	Env     func(name string) (string, bool)
	Argv    []string
}

// outside is a world's view of its host. An image keeps none of it.
type outside struct {
	stream.Table
	world *machine.World
	env   func(string) (string, bool)
	argv  []string
}

// MarkAtoms keeps the atoms of aliases, so that their text stays charged while a stream holds it.
func (o *outside) MarkAtoms(mark func([]cell.Cell)) {
	for alias := range o.Aliases() {
		if atom, ok := o.world.FindAtom(alias); ok {
			mark([]cell.Cell{atom})
		}
	}
}

var outsideState = machine.NewState(func(w *machine.World) *outside { return &outside{world: w} })

// Configure replaces the world's grants, and starts counting its output afresh.
func Configure(w *machine.World, host Host) {
	if host.Streams.Console == nil && host.Streams.Read == nil && host.Streams.Write == nil && host.Streams.MaxOutput == 0 &&
		host.Env == nil && host.Argv == nil && outsideState.Peek(w) == nil {
		return // so that a query that is granted nothing allocates nothing
	}
	o := outsideState.Of(w)
	o.Configure(host.Streams)
	o.env, o.argv = host.Env, host.Argv
}

// Streams returns the world's open streams. Closing the world closes them.
func Streams(w *machine.World) *stream.Table { return &outsideState.Of(w).Table }

// Flush delivers all of the world's buffered output.
func Flush(w *machine.World) error {
	if o := outsideState.Peek(w); o != nil {
		return o.Flush()
	}
	return nil
}
