//go:build e2e

package sandbox

import "syscall"

// ownGroup also ends the program when the tests are interrupted or time out, which skips their cleanup.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
