package cli

import (
	"github.com/spf13/cobra"

	"github.com/lucas/lucas/runtime/prolog"
)

func newCheckCommand() *cobra.Command {
	var engine engineFlags
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Report syntax errors, warnings and undefined predicates",
		Long: `Loads the files as one program without starting it, and reports syntax errors,
warnings and calls to undefined predicates. Declarations are obeyed; the goals
of other directives are checked, but not run.

Exit status: 0 nothing was found; 1 there are warnings; 2 there are errors.`,
		Example: `  lucas check policy.pl
  lucas check src/*.pl`,
		ValidArgsFunction: completePrologFiles,
		RunE: func(cmd *cobra.Command, files []string) error {
			if len(files) == 0 {
				return usagef("name the files to check")
			}
			ctx, stop := engine.context(cmd)
			defer stop()
			options := append(engine.options(cmd, nil), prolog.WithInput(nil), prolog.WithOutput(nil))
			warnings, err := prolog.Check(ctx, prolog.Files(files...), options...)
			printWarnings(cmd.ErrOrStderr(), warnings)
			if err == nil && len(warnings) > 0 {
				return exitFailed
			}
			return report(cmd, err)
		},
	}
	engine.register(cmd)
	return cmd
}
