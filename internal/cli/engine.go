package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"time"

	"github.com/docker/go-units"
	"github.com/spf13/cobra"

	"github.com/lucas/lucas/runtime/prolog"
)

const (
	defaultMemory = 1 * units.GiB
	leastMemory   = 1 * units.MiB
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
	// It fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("double-quotes", cobra.FixedCompletions([]string{"chars", "codes", "atom"}, cobra.ShellCompDirectiveNoFileComp))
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

// timeLimit is the value of --timeout, and the error when that time is up. Zero is no limit.
type timeLimit time.Duration

func (t timeLimit) Error() string { return fmt.Sprintf("timed out after %s", time.Duration(t)) }
func (t timeLimit) Unwrap() error { return context.DeadlineExceeded }
func (t timeLimit) Type() string  { return "duration" }

func (t timeLimit) String() string {
	if t == 0 {
		return "0"
	}
	return time.Duration(t).String()
}

func (t *timeLimit) Set(text string) error {
	limit, err := time.ParseDuration(text)
	if err != nil || limit < 0 {
		return errors.New("give a time with its unit, such as 500ms, 5s or 2m")
	}
	*t = timeLimit(limit)
	return nil
}

// memoryLimit is the value of --max-memory, in bytes.
type memoryLimit int64

func (m memoryLimit) String() string { return units.BytesSize(float64(m)) }
func (m memoryLimit) Type() string   { return "size" }

func (m *memoryLimit) Set(text string) error {
	bytes, err := units.RAMInBytes(text)
	if err != nil || bytes < leastMemory {
		return errors.New("give a size of at least 1MiB with its unit, such as 256MiB or 2GiB")
	}
	*m = memoryLimit(bytes)
	return nil
}

// doubleQuotes is the value of --double-quotes.
type doubleQuotes string

func (q doubleQuotes) String() string { return string(q) }
func (q doubleQuotes) Type() string   { return "kind" }

func (q *doubleQuotes) Set(text string) error {
	if text != "chars" && text != "codes" && text != "atom" {
		return errors.New("choose chars, codes or atom")
	}
	*q = doubleQuotes(text)
	return nil
}
