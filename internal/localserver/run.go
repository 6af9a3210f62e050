package localserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	processes "github.com/shirou/gopsutil/v4/process"

	"pcgen/internal/problem"
	"pcgen/internal/process"
	"pcgen/internal/server"
)

const (
	// startPatience is for a first start on a slow machine. A Server that fails is noticed at once.
	startPatience = 10 * time.Minute
	stopPatience  = 30 * time.Second
	pollInterval  = 50 * time.Millisecond
)

// startLog has what a detached Server says before its own log is open.
func (s Server) startLog() string { return s.path("start.log") }

// processes finds the Server by the settings file in its command line. No process id is kept, so none can go stale.
func (s Server) processes(ctx context.Context) (found []*processes.Process) {
	own, err := os.Stat(s.dir)
	all, _ := processes.ProcessesWithContext(ctx)
	for _, one := range all {
		args, _ := one.CmdlineSliceWithContext(ctx)
		at := slices.Index(args, "--env-file")
		if err != nil || at < 2 || at+1 == len(args) || filepath.Base(args[at+1]) != filepath.Base(s.settingsPath()) {
			continue
		}
		isServer := args[at-2] == "server" && args[at-1] == "run" || slices.Contains(args, "powercontext.service.launcher")
		if dir, err := os.Stat(filepath.Dir(args[at+1])); isServer && err == nil && os.SameFile(dir, own) {
			found = append(found, one)
		}
	}
	return found
}

func (s Server) isRunning(ctx context.Context) bool { return len(s.processes(ctx)) > 0 }

func (s Server) client(url string) *server.Client {
	return server.NewClient(server.Endpoint{URL: url}, s.env.Getenv)
}

// answers tells whether a PowerContext Server is at the URL.
func (s Server) answers(ctx context.Context, url string) bool {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	return s.client(url).IsLive(ctx)
}

func portIsFree(ctx context.Context, port string) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(loopback, port))
	if err == nil {
		return listener.Close()
	}
	cause := "is taken by another program"
	if errors.Is(err, os.ErrPermission) {
		cause = "is not for ordinary users"
	}
	return problem.Errorf("port %s %s", port, cause).WithRemedy("Choose another with 'pcgen setup --start-server --port PORT', which also points the hosts at it")
}

// launch starts the Server from the saved settings, and waits until it answers.
func (s Server) launch(ctx context.Context, wanted *setup) error {
	if err := portIsFree(ctx, wanted.Settings[portSetting]); err != nil {
		return err
	}
	data := wanted.Settings.dataDir()
	if err := cmp.Or(os.MkdirAll(data, privateFolder), os.Chmod(data, privateFolder)); err != nil {
		return err
	}
	s.tell("Starting the Server.")
	if !wanted.AtLogin || !s.startService(ctx, wanted.Program) {
		if err := s.startDetached(ctx, wanted); err != nil {
			return err
		}
	}
	return os.Chmod(wanted.Settings.database(), privateFile)
}

func (s Server) startDetached(ctx context.Context, wanted *setup) error {
	log, err := os.OpenFile(s.startLog(), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, privateFile)
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := exec.Command(wanted.Program.Path, "server", "run", "--env-file", s.settingsPath()) //nolint:noctx // it outlives pcgen
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = s.dir, environ(nil), log, log
	process.Detach(cmd)
	if err := context.Cause(ctx); err != nil {
		return err
	} else if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	err = s.await(ctx, wanted.Settings, func() bool { return len(exited) == 0 })
	if err != nil {
		return errors.Join(err, s.endProcesses(context.WithoutCancel(ctx)))
	}
	return nil
}

// await waits for a Server that has been started.
func (s Server) await(ctx context.Context, with settings, lives func() bool) error {
	began := time.Now()
	for !s.answers(ctx, with.url()) {
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case !lives():
			return problem.Errorf("the Server did not start: %s", s.lastLogged(with, began)).WithRemedy("%s has more", s.logPath(with))
		case time.Since(began) > startPatience:
			return problem.Errorf("the Server did not answer within %v", startPatience).WithRemedy("See %s", s.logPath(with))
		}
		time.Sleep(pollInterval)
	}
	return nil
}

// halt stops the Server, and keeps it from starting at login. It does nothing to one that pcgen did not start.
func (s Server) halt(ctx context.Context, with program) error {
	if s.isRunning(ctx) {
		s.tell("Stopping the Server.")
	}
	if err := s.removeService(ctx, with); err != nil {
		return err
	}
	return s.endProcesses(ctx)
}

func (s Server) endProcesses(ctx context.Context) error {
	for _, end := range []func(*processes.Process) error{(*processes.Process).Terminate, (*processes.Process).Kill} {
		for _, one := range s.processes(ctx) {
			_ = end(one) // it may have ended by itself
		}
		for deadline := time.Now().Add(stopPatience); time.Now().Before(deadline); time.Sleep(pollInterval) {
			if !s.isRunning(ctx) {
				return nil
			}
		}
	}
	return fmt.Errorf("the Server did not stop within %v", 2*stopPatience)
}
