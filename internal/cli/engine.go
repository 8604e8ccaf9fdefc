package cli

import (
	"context"
	"os"
	"runtime/debug"
	"time"

	"github.com/docker/go-units"
	"github.com/spf13/cobra"

	"github.com/lucas/lucas/runtime/prolog"
)

// engineFlags are the flags of every command that runs Prolog.
type engineFlags struct {
	timeout timeLimit
	memory  memoryLimit
	quotes  doubleQuotes
	observe observeFlags // only where the command registers them
}

func (e *engineFlags) register(cmd *cobra.Command) {
	e.memory, e.quotes = defaultMemory, "chars"
	flags := cmd.Flags()
	flags.Var(&e.timeout, "timeout", "stop after this long, such as 5s or 2m")
	flags.Var(&e.memory, "max-memory", "limit on all that the program holds, such as 256MiB")
	flags.Var(&e.quotes, "double-quotes", `what "text" reads as: chars, codes or atom`)
}

// options grants a program what a command-line tool has. It also tells Go's collector of the memory
// limit, since the garbage of growing stacks would otherwise double the resident size.
func (e *engineFlags) options(cmd *cobra.Command, argv []string) []prolog.Option {
	const runtimeMemory = 32 * units.MiB
	memory := int64(e.memory)
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(max(memory, memory+memory/8+runtimeMemory))
	}
	return []prolog.Option{
		prolog.WithInput(cmd.InOrStdin()),
		prolog.WithOutput(cmd.OutOrStdout()),
		prolog.WithErrorOutput(cmd.ErrOrStderr()),
		prolog.WithOSFiles(""),
		prolog.WithEnv(os.LookupEnv),
		prolog.WithMaxMemory(memory),
		prolog.WithFlag("double_quotes", string(e.quotes)),
		prolog.WithFlag("argv", append([]string{}, argv...)),
	}
}

// context returns a context that Ctrl-C and --timeout cancel.
func (e *engineFlags) context(cmd *cobra.Command) (_ context.Context, stop func()) {
	ctx, stopSignals := interruptible(cmd.Context())
	if e.timeout == 0 {
		return ctx, stopSignals
	}
	ctx, cancel := context.WithTimeoutCause(ctx, time.Duration(e.timeout), e.timeout)
	return ctx, func() {
		cancel()
		stopSignals()
	}
}
