package cli

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lucas/lucas/runtime/prolog"
)

// answerPrinter shows a query's answers. It is also the writer of the program's own output, which
// it must keep apart from them.
type answerPrinter interface {
	io.Writer
	answer(prolog.Answer) error
	// end is told why no more answers come: nil, exitFailed if there was none, or an error.
	end(outcome error) error
}

func newQueryCommand() *cobra.Command {
	var engine engineFlags
	var goals []string
	var asJSON bool
	var limit int
	cmd := &cobra.Command{
		Use:   "query FILE... -g GOAL [-- ARG...]",
		Short: "Print each answer of a goal",
		Long: `Loads the files, then prints each answer of the goal: what it wrote, its
bindings one to a line, and "yes". A goal without an answer prints "no".

With --json each answer is one JSON object on a line.

Exit status: 0 there was an answer; 1 there was none; 2 any error; halt(N) gives N.`,
		Example: `  lucas query family.pl -g 'parent(Who, ann)'
  lucas query --limit 3 -g 'length(List, N)'
  lucas query --json family.pl -g 'parent(P, C)' | jq .bindings.C`,
		ValidArgsFunction: completePrologFiles,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(goals) != 1 {
				return usagef("give one goal with -g")
			}
			if cmd.Flags().Changed("limit") && limit < 1 {
				return usagef("--limit must be at least 1, not %d", limit)
			}
			var printer answerPrinter = &textAnswers{out: cmd.OutOrStdout()}
			if asJSON {
				printer = newJSONAnswers(cmd.OutOrStdout(), engine.memory/4)
			}
			outcome := withProgram(cmd, &engine, args, []prolog.Option{prolog.WithOutput(printer)}, func(ctx context.Context, p *prolog.Interpreter) error {
				return printAnswers(ctx, p, goals[0], limit, printer)
			})
			if err := printer.end(outcome); err != nil {
				outcome = err
			}
			return report(cmd, outcome)
		},
	}
	cmd.Flags().StringArrayVarP(&goals, "goal", "g", nil, "the `goal` to answer")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print each answer as a JSON object")
	cmd.Flags().IntVar(&limit, "limit", 0, "stop after `N` answers")
	engine.register(cmd)
	engine.observe.register(cmd)
	return cmd
}

// printAnswers prints at most limit answers, or all if that is zero.
func printAnswers(ctx context.Context, p *prolog.Interpreter, goal string, limit int, printer answerPrinter) error {
	solutions, err := p.QueryContext(ctx, withoutPrompt(goal))
	if err != nil {
		return err
	}
	count := 0
	for ; err == nil && (limit == 0 || count < limit) && solutions.Next(); count++ {
		var answer prolog.Answer
		if err = solutions.Scan(&answer); err == nil {
			err = printer.answer(answer)
		}
	}
	if ending := finish(solutions); err == nil {
		err = ending
	}
	if err == nil && count == 0 {
		return exitFailed
	}
	return err
}

// textAnswers prints answers as golden files show them.
type textAnswers struct {
	out     io.Writer
	midLine bool
}

func (t *textAnswers) Write(text []byte) (int, error) {
	if len(text) > 0 {
		t.midLine = text[len(text)-1] != '\n'
	}
	return t.out.Write(text)
}

// Stat lets the engine see that it writes to a terminal, and so deliver each line at once.
func (t *textAnswers) Stat() (fs.FileInfo, error) {
	if file, ok := t.out.(fs.File); ok {
		return file.Stat()
	}
	return nil, errors.ErrUnsupported
}

func (t *textAnswers) answer(answer prolog.Answer) error {
	var lines []string
	for _, b := range append(answer.Bindings, answer.Constraints...) {
		lines = append(lines, b.String())
	}
	return t.print(append(lines, "yes")...)
}

func (t *textAnswers) end(outcome error) error {
	if errors.Is(outcome, exitFailed) {
		return t.print("no")
	}
	return nil
}

func (t *textAnswers) print(lines ...string) error {
	text := strings.Join(lines, "\n") + "\n"
	if t.midLine {
		text = "\n" + text
	}
	_, err := io.WriteString(t, text)
	return err
}
