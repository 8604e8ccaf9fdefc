package cli

import (
	"os"

	"github.com/spf13/cobra"
)

// asScript turns the arguments SCRIPT ARG..., which a line #!/usr/bin/env lucas leads to, into a
// run command. It leaves any others as they are.
func asScript(root *cobra.Command, args []string) []string {
	if _, _, err := root.Find(args); err == nil || len(args) == 0 || !startsWithShebang(args[0]) {
		return args
	}
	return append([]string{"run", args[0], "--"}, args[1:]...)
}

func startsWithShebang(name string) bool {
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // it was only read
	var start [2]byte
	_, err = file.ReadAt(start[:], 0)
	return err == nil && string(start[:]) == "#!"
}
