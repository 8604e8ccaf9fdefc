package cli

import (
	"strings"
	"syscall"
	"testing"

	"github.com/spf13/cobra"
)

type refusingWriter struct{ err error }

func (w refusingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestOutputThatCannotBeDelivered(t *testing.T) {
	for name, newCommand := range map[string]func() *cobra.Command{"run": newRunCommand, "query": newQueryCommand} {
		for _, c := range []struct {
			cause  syscall.Errno
			status exitStatus
			quiet  bool
		}{{syscall.EPIPE, 0, true}, {syscall.ENOSPC, exitError, false}} {
			for _, goal := range []string{"write(short)", "repeat, catch(write(endless), _, true), fail"} {
				var messages strings.Builder
				root := newRootCommand()
				root.AddCommand(newCommand())
				root.SetArgs([]string{name, "-g", goal})
				root.SetOut(refusingWriter{c.cause})
				root.SetErr(&messages)
				status := conclude(root.ExecuteC())
				if status != c.status || c.quiet != (messages.Len() == 0) || !c.quiet && !strings.Contains(messages.String(), c.cause.Error()) {
					t.Errorf("%s %q with %v: status %d, and said %q", name, goal, c.cause, status, &messages)
				}
			}
		}
	}
}
