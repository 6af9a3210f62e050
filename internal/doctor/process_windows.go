package doctor

import (
	"os/exec"
	"strconv"
)

// endWithChildren makes a cancelled command take its children along: a host is often a launcher and a server.
func endWithChildren(cmd *exec.Cmd) {
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
}
