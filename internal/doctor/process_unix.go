//go:build unix

package doctor

import (
	"os/exec"
	"syscall"
)

// endWithChildren makes a cancelled command take its children along: a host is often a launcher and a server.
func endWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
