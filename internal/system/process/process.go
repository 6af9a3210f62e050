// Package process runs other programs so that none outlives the pcgen that started it.
package process

import (
	"context"
	"os/exec"
	"syscall"
	"time"
)

// Command is exec.CommandContext, but the end of ctx also ends the program's children: a host is often a launcher
// and a server, and Git starts helpers. The program cannot ask for anything on the terminal.
func Command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.WaitDelay = time.Second // a child that lives on may keep a pipe open
	endWithChildren(cmd)
	return cmd
}

// RunToEnd runs a Command whose context never ends. At the end of ctx it asks the program to stop, and gives it some time.
// No child outlives it, even when it is killed.
func RunToEnd(ctx context.Context, cmd *exec.Cmd, patience time.Duration) error {
	if err := cmd.Start(); err != nil {
		return err
	}
	defer cmd.Cancel() //nolint:errcheck // usually none is left
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	select {
	case err := <-exited:
		return err
	case <-ctx.Done():
	}
	if cmd.Process.Signal(syscall.SIGTERM) != nil { // as on Windows
		patience = 0
	}
	select {
	case err := <-exited:
		return err
	case <-time.After(patience):
		return context.Cause(ctx)
	}
}
