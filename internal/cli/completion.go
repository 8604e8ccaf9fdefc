package cli

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/lucas/lucas/programs"
)

var (
	completePrologFiles = completeFiles("pl", "pro", "prolog")
	completeGoldenFiles = completeFiles("golden")
)

func completeFiles(extensions ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(extensions, cobra.ShellCompDirectiveFilterFileExt)
}

func completeWords(words ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
}

// completeCompared offers the bundled programs, or files where none of those can be meant.
func completeCompared(cmd *cobra.Command, _ []string, typed string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, p := range programs.All() {
		if strings.HasPrefix(p.Name, typed) && !cmd.Flags().Changed("goal") {
			names = append(names, cobra.CompletionWithDesc(p.Name, p.Summary))
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

// completeFlags tells the shell what each flag of a command takes. It would otherwise offer files for all.
func completeFlags(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		complete := cobra.NoFileCompletions
		switch placeholder, _ := pflag.UnquoteUsage(flag); {
		case flag.Name == "double-quotes":
			complete = completeWords(quoteKinds...)
		case flag.Name == "to":
			complete = completeWords("centre", "right")
		case flag.Name == "program":
			complete = completePrologFiles
		case placeholder == "FILE" || placeholder == "":
			return
		}
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, complete) // fails only for an unknown flag, or a second time
	})
}
