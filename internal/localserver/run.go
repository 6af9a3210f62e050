package localserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	processes "github.com/shirou/gopsutil/v4/process"

	"pcgen/internal/server"
	"pcgen/internal/system/problem"
	"pcgen/internal/system/process"
)

const (
	// startPatience is for a first start on a slow machine. A Server that fails is noticed at once.
	startPatience = 10 * time.Minute
	stopPatience  = 30 * time.Second
	pollInterval  = 50 * time.Millisecond
)

// startLog has the supervisor's words, and what the Server says before its own log is open.
func (s Server) startLog() string { return s.path("start.log") }

// startingMark is made before a start, and the launcher removes it just before the Server takes its first request.
func (s Server) startingMark() string { return s.path("starting") }

func (s Server) hasServed() bool { return !exists(s.startingMark()) }

func (s Server) supervisorCommand() []string {
	return []string{s.supervisor(), "server", "run", "--env-file", s.settingsPath()}
}

// processes finds the Server and its supervisor by the settings file in their command lines, so no process id can go stale.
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
		if dir, err := os.Stat(filepath.Dir(args[at+1])); isServer && err == nil && os.SameFile(dir, own) && (os.Getuid() == 0 || isOwnProcess(ctx, one)) {
			found = append(found, one)
		}
	}
	return found
}

func (s Server) isRunning(ctx context.Context) bool { return len(s.processes(ctx)) > 0 }

// ids are 0 for one that does not run.
func (s Server) ids(ctx context.Context) (supervisor, served int32) {
	for _, one := range s.processes(ctx) {
		if args, _ := one.CmdlineSliceWithContext(ctx); len(args) > 0 && strings.HasPrefix(filepath.Base(args[0]), "pcgen") {
			supervisor = one.Pid
		} else {
			served = one.Pid
		}
	}
	return supervisor, served
}

func (s Server) at(url, ownerToken string) server.Endpoint {
	return server.Endpoint{URL: url, OwnerToken: ownerToken, Env: s.env}
}

// probe is nil when a Server answers at the URL. With a token, it must also prove that it is the owner's.
func (s Server) probe(ctx context.Context, url, ownerToken string) error {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	return s.at(url, ownerToken).Live(ctx)
}

func (s Server) answers(ctx context.Context, current *setup) bool {
	return s.probe(ctx, current.Settings.url(), s.access().Token) == nil
}

// launch starts the Server from the saved settings, and waits until it answers. After a failure nothing runs.
func (s Server) launch(ctx context.Context, wanted *setup) error {
	data := wanted.Settings.dataDir()
	if err := cmp.Or(os.WriteFile(s.startingMark(), nil, privateFile), os.MkdirAll(data, privateFolder), os.Chmod(data, privateFolder), s.placeLauncher()); err != nil {
		return err
	} else if err := portIsFree(ctx, wanted.Settings[portSetting]); err != nil {
		return err
	} else if err := cmp.Or(s.grantAccess(ctx, wanted.Settings.url()), os.RemoveAll(s.startLog()), context.Cause(ctx)); err != nil {
		return err
	}
	s.tell("Starting the Server.")
	var err error
	if !wanted.AtLogin || !s.startService(ctx) {
		err = s.startDetached()
	}
	if err == nil {
		err = s.await(ctx, wanted)
	}
	if err != nil {
		return errors.Join(err, s.end(context.WithoutCancel(ctx), wanted.Program))
	}
	return os.Chmod(wanted.Settings.database(), privateFile)
}

func (s Server) startDetached() error {
	argv := s.supervisorCommand()
	cmd := exec.Command(argv[0], argv[1:]...) //nolint:noctx // it outlives pcgen
	cmd.Dir, cmd.Env = s.dir, environ(nil)
	process.Detach(cmd)
	err := cmd.Start()
	if err == nil {
		go cmd.Wait() //nolint:errcheck // await sees that it has ended, and the log says why
	}
	return err
}

// await waits for a Server that has been started.
func (s Server) await(ctx context.Context, wanted *setup) error {
	token := s.access().Token
	for began := time.Now(); ; time.Sleep(pollInterval) {
		switch err := s.probe(ctx, wanted.Settings.url(), token); {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case errors.Is(err, server.ErrNotYours):
			return problem.Errorf("the Server did not start: %v", problem.From(err).Cause).WithRemedy("Stop that program, or choose another port with --port")
		case !s.isRunning(ctx):
			return problem.Errorf("the Server did not start: %s", s.lastLogged(wanted.Settings, began)).WithRemedy("%s has more", s.logPath(wanted.Settings))
		case time.Since(began) > startPatience:
			return problem.Errorf("the Server did not answer within %v", startPatience).WithRemedy("See %s", s.logPath(wanted.Settings))
		}
	}
}

// halt stops the Server, and keeps it from starting at login. It does nothing to one that pcgen did not start.
func (s Server) halt(ctx context.Context, with program) error {
	if s.isRunning(ctx) {
		s.tell("Stopping the Server.")
	}
	return s.end(ctx, with)
}

func (s Server) end(ctx context.Context, with program) error {
	if err := s.removeService(ctx, with); err != nil {
		return err
	}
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
