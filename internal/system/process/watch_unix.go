//go:build unix

package process

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// watcher reads a group's id, and then waits for the end of its input, which comes however pcgen ends. The signal that
// Linux can send at a parent's death would reach a launcher, and not the program that the launcher has started.
const watcher = `read -r group && { read -r _; kill -s KILL -- "-$group"; }; rm -rf -- "$1" || { sleep 1; rm -rf -- "$1"; }`

// Watch ends a Command with its children, and removes a folder, even if pcgen is killed. The caller passes the started
// Command to follow, and calls end to have that done now.
func Watch(folder string) (follow func(*exec.Cmd), end func(), err error) {
	shell := exec.Command("/bin/sh", "-c", watcher, "pcgen-watcher", folder) //nolint:noctx // it must outlive any context
	shell.Env = []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH")}
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // a host may kill pcgen's whole group
	input, err := shell.StdinPipe()
	if err == nil {
		err = shell.Start()
	}
	if err != nil {
		return nil, nil, err
	}
	follow = func(cmd *exec.Cmd) { _, _ = fmt.Fprintln(input, cmd.Process.Pid) }
	return follow, func() { _, _ = input.Close(), shell.Wait() }, nil
}
