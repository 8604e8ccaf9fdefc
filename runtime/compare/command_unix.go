//go:build unix

package compare

import (
	"os/exec"
	"syscall"
)

// killWithChildren gives cmd a process group of its own, all of which is
// killed when its context is done.
func killWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
