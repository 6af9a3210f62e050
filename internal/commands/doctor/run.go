package doctor

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"pcgen/internal/system/problem"
	"pcgen/internal/system/process"
)

const hostTimeout = 45 * time.Second

// Output is how a run of the host ended. Hosts print keys, so none of it may be shown as it is.
type Output struct {
	Stdout, Stderr []byte
	ExitCode       int
}

// TempDir makes a folder for a probe's files, which the caller removes.
func TempDir() (string, error) {
	dir, err := os.MkdirTemp("", "pcgen-doctor-")
	if err != nil {
		return "", problem.From(err).WithRemedy("Set TMPDIR to a folder that you can write to")
	}
	return dir, nil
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
	dir, err := TempDir()
	if err != nil {
		return Output{}, err
	}
	defer os.RemoveAll(dir)
	stdout, err1 := os.Create(filepath.Join(dir, "stdout"))
	stderr, err2 := os.Create(filepath.Join(dir, "stderr"))
	cmd := process.Command(ctx, s.Found.Path, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.Dir, stdout, stderr
	cmd.Env = append(cmd.Environ(), env...)
	if input != "" {
		cmd.Stdin = strings.NewReader(input)
	}
	if err = errors.Join(err1, err2); err == nil {
		err = cmd.Run()
	}
	stdout.Close()
	stderr.Close()
	command := s.Host.Program().Command + " " + strings.Join(args[:min(2, len(args))], " ")
	switch {
	case ctx.Err() != nil:
		return Output{}, problem.Errorf("'%s' did not finish in time", command).WithRemedy("Start %s in this folder to see what it waits for", s.Host.Program().Title)
	case err != nil && !errors.As(err, new(*exec.ExitError)):
		return Output{}, problem.Errorf("'%s' did not start: %w", command, err).WithRemedy("Check that you can start %s in this folder", s.Host.Program().Title)
	}
	output := Output{ExitCode: cmd.ProcessState.ExitCode()}
	output.Stdout, err1 = os.ReadFile(stdout.Name())
	output.Stderr, err2 = os.ReadFile(stderr.Name())
	return output, errors.Join(err1, err2)
}

// StatusFrom gives what a plugin writes to the file that a variable names, while start runs its host. Without a status it is nil.
func StatusFrom(start func(variable string) error) (*PluginStatus, error) {
	dir, err := TempDir()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "status")
	if err := start("PCGEN_STATUS_FILE=" + file); err != nil {
		return nil, err
	}
	var plugin *PluginStatus
	data, _ := os.ReadFile(file)
	_ = json.Unmarshal(data, &plugin) // the caller knows why there may be none
	return plugin, nil
}
