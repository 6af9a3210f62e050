//go:build unix

package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/rogpeppe/go-internal/testscript"
)

func init() {
	scriptCommands["giveaway"] = giveAway
	scriptCommands["allgiven"] = allGiven
}

const otherUser = 65534

func eachPath(ts *testscript.TestScript, visit func(path string) error) {
	ts.Check(filepath.WalkDir(ts.Getenv("WORK"), func(path string, _ fs.DirEntry, err error) error {
		ts.Check(err)
		return visit(path)
	}))
}

// giveAway has root give all of $WORK to another user.
func giveAway(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(os.Chmod(filepath.Dir(ts.Getenv("WORK")), 0o711))
	eachPath(ts, func(path string) error { return os.Lchown(path, otherUser, otherUser) })
}

// allGiven checks that all of $WORK belongs to that user.
func allGiven(ts *testscript.TestScript, _ bool, _ []string) {
	eachPath(ts, func(path string) error {
		var stat syscall.Stat_t
		err := syscall.Lstat(path, &stat)
		if stat.Uid != otherUser || stat.Gid != otherUser {
			ts.Fatalf("%s belongs to %d:%d", path, stat.Uid, stat.Gid)
		}
		return err
	})
}
