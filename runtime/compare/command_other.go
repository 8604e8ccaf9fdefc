//go:build !unix

package compare

import "os/exec"

// killWithChildren leaves cmd as it is: only the process itself can be killed.
func killWithChildren(*exec.Cmd) {}
