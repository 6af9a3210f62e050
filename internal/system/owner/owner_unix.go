//go:build unix

package owner

import (
	"io/fs"
	"os"
	"os/exec"
	"syscall"
)

func copyOwner(path string, from fs.FileInfo) {
	if stat, ok := from.Sys().(*syscall.Stat_t); ok {
		_ = os.Lchown(path, int(stat.Uid), int(stat.Gid))
	}
}

// RunAsHomeOwner has root start a program as the user who owns the home folder, so that what it writes there is theirs.
func RunAsHomeOwner(cmd *exec.Cmd) {
	home := os.Getenv("HOME")
	var stat syscall.Stat_t
	if os.Geteuid() != 0 || syscall.Stat(home, &stat) != nil || stat.Uid == 0 {
		return
	}
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Credential = &syscall.Credential{Uid: stat.Uid, Gid: stat.Gid}
	cmd.Dir = home // root's own folder may be closed to them
}
