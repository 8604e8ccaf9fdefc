package cli

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lucas/lucas/runtime/prolog"
)

func newRunCommand() *cobra.Command {
	var engine engineFlags
	var goals []string
	cmd := &cobra.Command{
		Use:   "run FILE... [-g GOAL] [-- ARG...]",
		Short: "Load Prolog files, then prove a goal once",
		Long: `Loads the files, then proves the goal once. Standard output holds only what
the program writes. The arguments after -- are the Prolog flag argv.

Exit status: 0 the goal succeeded; 1 it failed; 2 any error; halt(N) gives N.`,
		Example: `  lucas run hanoi.pl -g 'hanoi(3)'
  lucas run --timeout 5s --max-memory 256MiB rules.pl -g main
  lucas run script.pl -- input.txt`,
		ValidArgsFunction: completePrologFiles,
		RunE: func(cmd *cobra.Command, args []string) error {
			files, _ := filesAndArgv(cmd, args)
			if len(files)+len(goals) == 0 {
				return usagef("name a file to load, or give a goal with -g")
			}
			if i := slices.IndexFunc(files, looksLikeGoal); i >= 0 && len(goals) == 0 {
				return usagef("there is no file %q; if that is the goal, put -g before it", files[i])
			}
			return report(cmd, withProgram(cmd, &engine, args, nil, func(ctx context.Context, p *prolog.Interpreter) error {
				return proveEach(ctx, cmd, p, goals)
			}))
		},
	}
	cmd.Flags().StringArrayVarP(&goals, "goal", "g", nil, "the `goal` to prove; several are proved in order")
	engine.register(cmd)
	engine.observe.register(cmd)
	return cmd
}

// looksLikeGoal reports whether an argument has the form name(...), and names no file.
func looksLikeGoal(arg string) bool {
	return strings.HasSuffix(strings.TrimSuffix(arg, "."), ")") && !isFile(arg) && !isFile(arg+".pl")
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.IsDir()
}

func proveEach(ctx context.Context, cmd *cobra.Command, p *prolog.Interpreter, goals []string) error {
	for _, goal := range goals {
		solutions, err := p.QueryContext(ctx, withoutPrompt(goal))
		if err != nil {
			return err
		}
		proved := solutions.Next()
		if err := finish(solutions); err != nil {
			return err
		}
		if !proved {
			cmd.PrintErrf("lucas: the goal failed: %.200s\n", harmless(goal))
			return exitFailed
		}
	}
	return nil
}

// finish closes a cursor, and returns the error of its query or else that of its cleanup.
func finish(solutions *prolog.Solutions) error {
	err := solutions.Err()
	if closeErr := solutions.Close(); err == nil {
		return closeErr
	}
	return err
}

// withProgram loads the files among the arguments and, if that went well, hands the interpreter to use.
func withProgram(cmd *cobra.Command, engine *engineFlags, args []string, more []prolog.Option, use func(context.Context, *prolog.Interpreter) error) error {
	ctx, stop := engine.context(cmd)
	defer stop()
	defer enforceTimeout(cmd, engine.timeout)()
	files, argv := filesAndArgv(cmd, args)
	options := append(engine.options(cmd, argv), prolog.WithWarnings(func(w prolog.Warning) {
		printWarnings(cmd.ErrOrStderr(), []prolog.Warning{w})
	}))
	p := prolog.New(nil, nil, slices.Concat(options, engine.observe.options(), more)...)
	_, err := p.Consult(ctx, prolog.Files(files...))
	if err == nil {
		err = use(ctx, p)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.Join(err, context.Cause(ctx)) // a read that gave up does not know the limit
	}
	return err
}

// enforceTimeout ends the process if it outlasts its time limit where no context reaches:
// in writing to a pipe that nobody reads.
func enforceTimeout(cmd *cobra.Command, limit timeLimit) (cancel func()) {
	const grace = 2 * time.Second
	wait := time.Duration(limit) + grace
	if limit == 0 || wait < 0 {
		return func() {}
	}
	timer := time.AfterFunc(wait, func() {
		time.AfterFunc(grace, func() { os.Exit(int(exitError)) }) // standard error may be that pipe too
		os.Exit(int(conclude(cmd, limit)))
	})
	return func() { timer.Stop() }
}

func filesAndArgv(cmd *cobra.Command, args []string) (files, argv []string) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		return args[:dash], args[dash:]
	}
	return args, nil
}
