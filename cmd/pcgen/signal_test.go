//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

// hangs stands in for a host or for Git. It answers what comes first, and then waits in a child that holds a pipe open.
const hangs = `#!/bin/sh
case "$*" in --version) echo 1.19.5; exit;; *" init "*) exit;; esac
(echo; exec sleep 600) >"$HOME/pipe" &
wait
`

func TestASignalLeavesNoProcessAndNoTemporaryFolder(t *testing.T) {
	t.Parallel()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	// Under nohup a child would inherit that hangups are ignored, unless its parent handles them.
	handled := make(chan os.Signal, 1)
	signal.Notify(handled, syscall.SIGHUP, os.Interrupt)
	defer signal.Stop(handled)
	home, temp := t.TempDir(), t.TempDir()
	pcgen := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "pcgen", args...)
		cmd.Dir, cmd.Env = home, []string{"HOME=" + home, "TMPDIR=" + temp, "PCGEN_NO_PROBE=1", "PATH=" + home + ":/usr/bin:/bin"}
		return cmd
	}
	for _, name := range []string{"opencode", "git"} {
		check(os.WriteFile(filepath.Join(home, name), []byte(hangs), 0o700))
	}
	check(syscall.Mkfifo(filepath.Join(home, "pipe"), 0o600))
	check(pcgen("setup", "opencode").Run())

	for signal, code := range map[os.Signal]int{syscall.SIGTERM: 143, syscall.SIGHUP: 129, os.Interrupt: 1} {
		for _, args := range [][]string{{"doctor", "opencode"}, {"contract", "pull", "--source", "file:///nowhere"}} {
			cmd := pcgen(args...)
			check(cmd.Start())
			pipe, err := os.Open(filepath.Join(home, "pipe")) // waits for the child
			check(err)
			check(cmd.Process.Signal(signal))
			_ = cmd.Wait() // the exit code is checked below
			check(pipe.SetReadDeadline(time.Now().Add(time.Minute)))
			_, alive := io.ReadAll(pipe)
			pipe.Close()
			if left, _ := os.ReadDir(temp); alive != nil || len(left) > 0 || cmd.ProcessState.ExitCode() != code {
				t.Fatalf("%v during %v: %v, the child's pipe gives %v, and %v is left", signal, args, cmd.ProcessState, alive, left)
			}
		}
	}

	cmd := pcgen("diff", "embedded", "pipe")
	check(cmd.Start())
	silent, err := os.OpenFile(filepath.Join(home, "pipe"), os.O_WRONLY, 0) // waits for pcgen
	check(err)
	defer silent.Close()
	check(cmd.Process.Signal(syscall.SIGTERM))
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 143 {
		t.Errorf("while it waits for a file: %v", cmd.ProcessState)
	}
}
