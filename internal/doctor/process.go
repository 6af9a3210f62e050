package doctor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const hostTimeout = 45 * time.Second

// Output is how a run of the host ended. Hosts print keys, so none of it may be shown as it is.
type Output struct {
	Stdout, Stderr []byte
	ExitCode       int
}

// Run runs the host in the subject's folder, with env laid over this process's environment. At the time
// limit it ends the host and its children. An exit code other than 0 is no error.
func (s Subject) Run(ctx context.Context, env []string, args ...string) (Output, error) {
	return s.Feed(ctx, "", env, args...)
}

// Feed is Run with text on standard input.
func (s Subject) Feed(ctx context.Context, input string, env []string, args ...string) (Output, error) {
	ctx, cancel := context.WithTimeout(ctx, hostTimeout)
	defer cancel()
	// Files rather than pipes: a host may exit before a pipe has taken all its output.
	dir, err := os.MkdirTemp("", "pcgen-doctor-")
	if err != nil {
		return Output{}, fmt.Errorf("%w\nSet TMPDIR to a folder that you can write to", err)
	}
	defer os.RemoveAll(dir)
	stdout, err1 := os.Create(filepath.Join(dir, "stdout"))
	stderr, err2 := os.Create(filepath.Join(dir, "stderr"))
	cmd := exec.CommandContext(ctx, s.Found.Path, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.Dir, stdout, stderr
	cmd.Env = append(cmd.Environ(), env...)
	if input != "" {
		cmd.Stdin = strings.NewReader(input)
	}
	endWithChildren(cmd)
	if err = errors.Join(err1, err2); err == nil {
		err = cmd.Run()
	}
	stdout.Close()
	stderr.Close()
	command := s.Host.Program().Command + " " + strings.Join(args[:min(2, len(args))], " ")
	switch {
	case ctx.Err() != nil:
		return Output{}, fmt.Errorf("'%s' did not finish in time\nStart %s in this folder to see what it waits for", command, s.Host.Program().Title)
	case err != nil && !errors.As(err, new(*exec.ExitError)):
		return Output{}, fmt.Errorf("'%s' did not start: %w\nCheck that you can start %s in this folder", command, err, s.Host.Program().Title)
	}
	output := Output{ExitCode: cmd.ProcessState.ExitCode()}
	output.Stdout, err1 = os.ReadFile(stdout.Name())
	output.Stderr, err2 = os.ReadFile(stderr.Name())
	return output, errors.Join(err1, err2)
}
