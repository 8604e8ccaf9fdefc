package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/docker/go-units"
	"github.com/spf13/cobra"

	"github.com/lucas/lucas/runtime/golden"
	"github.com/lucas/lucas/runtime/prolog"
)

type testFlags struct {
	golden.Options
	run, junit, maxOutput string
	maxMemory             memoryLimit
	cover                 bool
}

func newTestCommand() *cobra.Command {
	f := testFlags{maxMemory: defaultMemory}
	cmd := &cobra.Command{
		Use:   "test [--update] [--cover] PATH...",
		Short: "Run golden files",
		Long: `Test runs golden files, and the *.golden files in and below folders.

A golden file is a program, then queries, each followed by what it prints and
answers. To write one, type the program and the queries, and run with --update:

  colour(red).
  ?- colour(X).
  X = red
  yes

Above a query, "%! unordered", "%! limit 5" or "%! timeout 30s" sets an option.`,
		Example: `  lucas test .
  lucas test --update colours.golden
  lucas test --cover tests
  lucas test --run 'hanoi\(3' --junit report.xml tests`,
		RunE: f.test,
	}
	flags := cmd.Flags()
	flags.BoolVar(&f.Update, "update", false, "rewrite the results that differ")
	flags.BoolVar(&f.cover, "cover", false, "list the clauses that no test entered")
	flags.StringVar(&f.run, "run", "", "test only the files and queries that match `REGEXP`")
	flags.StringVar(&f.junit, "junit", "", "write a JUnit XML report to `FILE`")
	flags.DurationVar(&f.Timeout, "timeout", 10*time.Second, "time for each query")
	flags.IntVar(&f.MaxSolutions, "max-solutions", 10_000, "solutions that one query may have")
	flags.StringVar(&f.maxOutput, "max-output", "16MiB", "the `size` of what one query may print and answer")
	flags.Var(&f.maxMemory, "max-memory", "memory for each file")
	return cmd
}

func (f *testFlags) options() (opts golden.Options, err error) {
	if f.Timeout <= 0 || f.MaxSolutions <= 0 {
		return opts, usagef("--timeout and --max-solutions must be more than zero")
	}
	opts = f.Options
	if opts.MaxOutput, err = units.RAMInBytes(f.maxOutput); err != nil || opts.MaxOutput <= 0 {
		return opts, usagef("--max-output takes a size such as 64MiB, not %q", f.maxOutput)
	}
	opts.Prolog = []prolog.Option{prolog.WithMaxMemory(int64(f.maxMemory))}
	if f.cover {
		opts.Prolog = append(opts.Prolog, prolog.WithCoverage())
	}
	if f.run != "" {
		if opts.Filter, err = regexp.Compile(f.run); err != nil {
			return opts, usagef("--run: %w", err)
		}
	}
	return opts, nil
}

func (f *testFlags) test(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return usagef("name a golden file or a folder of them, as in: lucas test .")
	}
	opts, err := f.options()
	if err != nil {
		return err
	}
	paths, err := golden.Find(args...)
	if err != nil {
		return err
	}
	ctx, stop := interruptible(cmd.Context())
	defer stop()
	var files []testedFile
	var queries, failed, broken int
	var printErr error
	for file := range testFiles(ctx, paths, opts) {
		if file.err != nil && ctx.Err() != nil {
			continue
		}
		printErr = cmp.Or(printErr, file.print(cmd))
		files = append(files, file)
		queries += len(file.Cases)
		failed += file.count(hasFailed)
		if file.err != nil {
			broken++
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if f.cover && queries > 0 {
		printErr = cmp.Or(printErr, printCoverage(cmd.OutOrStdout(), files))
	}
	if f.junit != "" {
		text, err := junitReport(files)
		if err == nil {
			err = os.WriteFile(f.junit, text, 0o666)
		}
		if err != nil {
			return fmt.Errorf("--junit: %w", err)
		}
	}
	switch {
	case broken > 0:
		cmd.PrintErrf("%d of %s could not run; %d of %s failed\n", broken, counted(len(files), "file", "files"), failed, queryCount(queries))
		return exitError
	case queries == 0:
		return fmt.Errorf("no file or query matches --run %s", f.run)
	case failed > 0:
		cmd.PrintErrf("%d of %s failed\n", failed, queryCount(queries))
		return exitFailed
	}
	return printErr
}

// A testedFile is the outcome of one golden file.
type testedFile struct {
	golden.Report
	path    string
	elapsed time.Duration
	err     error
}

// testFiles runs the files in parallel, and yields them in order.
func testFiles(ctx context.Context, paths []string, opts golden.Options) iter.Seq[testedFile] {
	return func(yield func(testedFile) bool) {
		outcomes := make([]chan testedFile, len(paths))
		for i := range outcomes {
			outcomes[i] = make(chan testedFile, 1)
		}
		var taken atomic.Int64
		var workers sync.WaitGroup
		defer workers.Wait()
		for range runtime.GOMAXPROCS(0) {
			workers.Go(func() {
				for i := taken.Add(1) - 1; i < int64(len(paths)); i = taken.Add(1) - 1 {
					began := time.Now()
					result, err := golden.Run(ctx, paths[i], opts)
					outcomes[i] <- testedFile{result, paths[i], time.Since(began), err}
				}
			})
		}
		for _, outcome := range outcomes {
			if !yield(<-outcome) {
				return
			}
		}
	}
}

func hasFailed(c golden.Case) bool  { return c.Failure != "" }
func wasUpdated(c golden.Case) bool { return c.Updated }

func (f testedFile) count(is func(golden.Case) bool) int {
	n := 0
	for _, c := range f.Cases {
		if is(c) {
			n++
		}
	}
	return n
}

// print shows the file's failures and newly recorded errors, and sums it up.
func (f testedFile) print(cmd *cobra.Command) error {
	out := cmd.OutOrStdout()
	printWarnings(cmd.ErrOrStderr(), f.Warnings)
	var lines []string
	for _, c := range f.Cases {
		if hasFailed(c) {
			lines = append(lines, harmless(c.Failure))
		}
		if c.NewError != "" {
			lines = append(lines, fmt.Sprintf("%s:%d: ?- %s", f.path, c.Line, c.Query), "  recorded "+yellow.paint(out, c.NewError))
		}
	}
	total, failed, updated := queryCount(len(f.Cases)), f.count(hasFailed), f.count(wasUpdated)
	if updated > 0 {
		lines = append(lines, fmt.Sprintf("updated %s (%d of %s)", f.path, updated, total))
	}
	switch {
	case f.err != nil:
		_ = report(cmd, f.err) // the exit status is settled once all files have run
		lines = append(lines, red.paint(out, "ERROR")+"   "+f.path)
	case failed > 0:
		lines = append(lines, fmt.Sprintf("%s    %s (%d of %s)", red.paint(out, "FAIL"), f.path, failed, total))
	case len(f.Cases) == 0:
		return nil
	case updated == 0:
		lines = append(lines, fmt.Sprintf("ok      %s (%s)", f.path, total))
	}
	_, err := io.WriteString(out, strings.Join(lines, "\n")+"\n")
	return err
}

func queryCount(n int) string { return counted(n, "query", "queries") }

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
