// Package cli is the lucas command. It reaches the engine through the public packages only.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
)

// exitStatus is the error of a command that has already said all it has to say.
type exitStatus int

const (
	exitFailed      exitStatus = 1 // the goal failed, or a check found a difference
	exitError       exitStatus = 2
	exitInterrupted exitStatus = 130 // what a shell reports for Ctrl-C
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// usageError is a mistake on the command line. It is reported with a pointer to --help.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errInterrupted is the cause of a context that Ctrl-C has cancelled.
var errInterrupted = errors.New("interrupted")

// Main runs the command line in os.Args, and returns the exit status.
// hanoiGolden holds the files testdata/hanoiN.out.
func Main(hanoiGolden fs.FS) int {
	root := newRootCommand()
	if len(os.Args) > 1 && os.Args[1] == "run" {
		// Scripts start this way, and setting up the rest is a good part of a short one's time.
		root.CompletionOptions.DisableDefaultCmd = true
		root.AddCommand(newRunCommand())
	} else {
		addAllCommands(root, hanoiGolden)
	}
	root.SetArgs(asScript(root, os.Args[1:]))
	cmd, err := root.ExecuteC()
	if err != nil && cmd == root && len(os.Args) > 1 && isFile(os.Args[1]) {
		err = fmt.Errorf("%q is a file, not a command; to load it, put run or repl before it", os.Args[1])
	}
	return int(conclude(cmd, err))
}

func addAllCommands(root *cobra.Command, hanoiGolden fs.FS) {
	root.Version = version()
	root.SetVersionTemplate("lucas {{.Version}}\n")
	for _, cmd := range commands(hanoiGolden) {
		completeFlags(cmd)
		root.AddCommand(cmd)
	}
	addHelpAndCompletion(root)
}

func commands(hanoiGolden fs.FS) []*cobra.Command {
	return []*cobra.Command{
		// The main job.
		newHanoiCommand(hanoiGolden),

		// Running programs.
		newRunCommand(),
		newQueryCommand(),
		newCheckCommand(),

		// Checking answers.
		newTestCommand(),
		newCompareCommand(),

		// The top level.
		newReplCommand(),
	}
}

func newRootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "lucas",
		Short: "Run Prolog programs, and check their answers",
		Long: `lucas is an ISO Prolog engine, with tools to check its answers.

Exit status: 0 success; 1 the goal failed or a check found a difference;
2 any error; halt(N) gives N.`,
		Example: `  lucas hanoi 3
  lucas run hanoi.pl -g 'hanoi(3)'
  lucas query family.pl -g 'parent(Who, ann)'
  lucas test --update family.golden
  lucas compare queens
  lucas repl family.pl`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageError{err} })
	return root
}

// addHelpAndCompletion adds cobra's own two commands, which by themselves exit 0 on a wrong argument.
func addHelpAndCompletion(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Short, cmd.Example = "Describe a command", "  lucas help test"
			cmd.Args = func(_ *cobra.Command, args []string) error {
				_, _, err := root.Find(args)
				return err
			}
		case "completion":
			cmd.Short = "Print a script that completes commands in a shell"
			cmd.Example = "  source <(lucas completion bash)\n  lucas completion zsh --help"
			cmd.Args = cobra.ArbitraryArgs
			cmd.RunE = func(*cobra.Command, []string) error { return usagef("name a shell: bash, zsh, fish or powershell") }
		}
	}
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// conclude reports a command's error, and returns the exit status.
func conclude(cmd *cobra.Command, err error) exitStatus {
	if err == nil || errors.Is(err, syscall.EPIPE) {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return status
	}
	if errors.Is(err, errInterrupted) {
		cmd.PrintErrln("lucas: interrupted")
		return exitInterrupted
	}
	cmd.PrintErrln("lucas:", err)
	if _, ok := errors.AsType[usageError](err); ok || !cmd.HasParent() {
		cmd.PrintErrf("Run '%s --help' for usage.\n", cmd.CommandPath())
	}
	return exitError
}

// interruptible returns a context that Ctrl-C cancels with errInterrupted, so that a command can
// flush its output and clean up. A second Ctrl-C ends the process.
func interruptible(parent context.Context) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(parent)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	go func() {
		select {
		case <-signals:
			cancel(errInterrupted)
			signal.Stop(signals)
		case <-ctx.Done():
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		cancel(nil)
	}
}
