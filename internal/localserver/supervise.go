package localserver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"pcgen/internal/system/platform"
	"pcgen/internal/system/process"
)

const (
	firstPause, longestPause = time.Second, 5 * time.Minute
	// steadyRun is how long a Server must have run for its end to count as a first crash.
	steadyRun   = time.Minute
	maxStartLog = 1 << 20
)

// Supervise runs the Server of a settings file until ctx ends, and starts it again whenever it stops.
func Supervise(ctx context.Context, settingsPath string) error {
	s := Server{env: platform.Current(), dir: filepath.Dir(settingsPath)}
	only := flock.New(s.path("supervisor.lock"))
	if isOnly, err := only.TryLock(); !isOnly {
		return err
	}
	defer only.Close()
	log, err := os.OpenFile(s.startLog(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, privateFile)
	if err != nil {
		return err
	}
	defer log.Close()
	s.tell = func(message string) { fmt.Fprintf(log, "%s %s\n", time.Now().Format(time.DateTime), message) }

	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		if info, err := log.Stat(); err == nil && info.Size() > maxStartLog {
			_ = os.Truncate(s.startLog(), 0) // it only takes room
		}
		began := time.Now()
		err := s.runOnce(ctx, log)
		// A start that never served is reported, and undone, by the command that waits for it.
		if ctx.Err() != nil || !s.hasServed() {
			return nil
		}
		if time.Since(began) > steadyRun {
			pause = firstPause
		}
		s.tell(fmt.Sprintf("The Server has stopped (%v). The next start is in %v.", err, pause))
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pause):
		}
	}
}

func (s Server) runOnce(ctx context.Context, log *os.File) error {
	current, err := s.mustLoad()
	if err == nil && s.hasServed() {
		err = s.readyAgain(ctx, current)
	}
	if err != nil {
		s.tell("Error: " + err.Error())
		return errors.New("it was not started")
	}
	cmd := s.command(context.WithoutCancel(ctx), current.Settings, current.Program.Python, s.script("launcher.py"), "server", "run", "--env-file", s.settingsPath())
	cmd.Stdout, cmd.Stderr = log, log
	return process.RunToEnd(ctx, cmd, stopPatience)
}

// readyAgain makes the checks of a start that no command stands behind, as after a crash or a reboot.
func (s Server) readyAgain(ctx context.Context, current *setup) error {
	if !s.works(ctx, current.Program) {
		if err := s.reinstall(ctx, current); err != nil {
			return err
		}
	}
	if err := portIsFree(ctx, current.Settings[portSetting]); err != nil {
		return err
	}
	return s.mustHaveData(ctx, current)
}

// reinstall takes the same release, which needs no migration.
func (s Server) reinstall(ctx context.Context, current *setup) (err error) {
	lock := flock.New(s.path("lock"))
	if isHeld, _ := lock.TryLock(); !isHeld {
		return errors.New("its Python is gone, and another pcgen is at work")
	}
	defer lock.Close()
	for _, name := range networkVariables {
		if value := current.Settings[name]; value != "" {
			err = errors.Join(err, os.Setenv(name, value))
		}
	}
	if err == nil {
		current.Program, err = s.install(ctx, need{release: current.Program.Release, extensions: current.Settings.embeds()})
	}
	if err == nil {
		err = writeRecord(s.recordPath(), current.record)
	}
	if err == nil {
		s.pruneReleases(current.Program)
	}
	return err
}
