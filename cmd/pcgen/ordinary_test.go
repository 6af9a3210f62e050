//go:build unix

package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"github.com/rogpeppe/go-internal/testscript"
)

func init() { scriptCommands["ordinary"] = ordinary }

// ordinary runs pcgen as a user who is not root and who owns $WORK: ordinary setup opencode
func ordinary(ts *testscript.TestScript, negated bool, args []string) {
	program, err := exec.LookPath("pcgen")
	ts.Check(err)
	work := ts.Getenv("WORK")
	cmd := exec.Command(program, args...) //nolint:noctx // a script has no context
	cmd.Dir, cmd.Stdout, cmd.Stderr = work, ts.Stdout(), ts.Stderr()
	cmd.Env = []string{"HOME=" + ts.Getenv("HOME"), "PCGEN_NO_PROBE=1"}
	if os.Getuid() == 0 {
		const nobody = 65534
		// testscript makes these two for its own user alone.
		ts.Check(os.Chmod(filepath.Dir(work), 0o711))
		ts.Check(os.Chmod(filepath.Dir(filepath.Dir(program)), 0o711))
		ts.Check(filepath.WalkDir(work, func(path string, _ fs.DirEntry, _ error) error { return os.Lchown(path, nobody, nobody) }))
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	if err := cmd.Run(); (err != nil) != negated {
		ts.Fatalf("pcgen ended with %v", err)
	}
}
