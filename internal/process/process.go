// Package process runs other programs so that none outlives the pcgen that started it.
package process

import (
	"context"
	"os/exec"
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
