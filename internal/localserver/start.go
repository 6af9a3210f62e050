package localserver

import (
	"cmp"
	"context"
	"fmt"
	"reflect"

	"pcgen/internal/system/problem"
)

// Start makes sure that a Server answers, with the settings that the options ask for.
func (s Server) Start(ctx context.Context, o Options) (status *Status, err error) {
	err = s.locked(ctx, func() error {
		current, err := s.load()
		if err != nil {
			return err
		}
		at, err := s.chooseAddress(ctx, o, current)
		if err != nil {
			return err
		} else if at.foreignURL != "" {
			status, err = s.useForeign(ctx, at.foreignURL, o)
			return err
		}
		next, err := s.wanted(ctx, o, current, at)
		if err != nil {
			return err
		}
		if next.Program, err = s.programFor(ctx, next); err != nil {
			return err
		}
		next.Started, next.Launcher = next.Settings.masked(), launcherDigest()
		supervisor, _ := s.ids(ctx)
		backup, isAsWanted := "", supervisor != 0 && reflect.DeepEqual(current, next) && s.answers(ctx, next) && s.mustHaveData(ctx, next) == nil
		if !isAsWanted {
			if backup, err = s.change(ctx, current, next, replacement{}); err != nil {
				return err
			}
		}
		status = s.statusOf(ctx, next)
		if status.Changed, status.Backup, status.LeftURLs = !isAsWanted, backup, next.EarlierURLs; current != nil {
			status.LeftURLs = next.EarlierURLs[len(current.EarlierURLs):]
		}
		return nil
	})
	return status, err
}

// Renew restarts a Server that an earlier pcgen started, which also makes it private. One that was stopped stays so, and
// only gets its token. The status is nil when there was nothing to restart.
func (s Server) Renew(ctx context.Context) (*Status, error) {
	current, _ := s.load() // the server commands say what is wrong
	switch {
	case current == nil || current.Launcher == launcherDigest() && s.access().Token != "":
		return nil, nil
	case s.isRunning(ctx) || s.startsAtLogin():
		return s.Start(ctx, Options{})
	}
	return nil, s.locked(ctx, func() error { return s.grantAccess(ctx, current.Settings.url()) })
}

// programFor keeps an older release that is in use, since moving on is for upgrade. It must not be older than the data.
func (s Server) programFor(ctx context.Context, next *setup) (program, error) {
	n := need{release: EmbeddedRelease(), orOlder: true, extensions: next.Settings.embeds()}
	if isOlder(n.release, next.Program.Release) {
		n.release = next.Program.Release
	}
	found, err := s.find(ctx, next.Program, n)
	if err != nil || !exists(next.Settings.database()) {
		return found, err
	}
	data, _ := s.inspect(ctx, found, next.Settings.database()) // the change reports damaged data
	if !isOlder(found.Release, data.oldestRelease()) {
		return found, nil
	} else if n.orOlder = false; isOlder(n.release, data.oldestRelease()) {
		n.release = data.oldestRelease()
	}
	return s.find(ctx, found, n)
}

func (s Server) useForeign(ctx context.Context, url string, o Options) (*Status, error) {
	if o.changesSettings() {
		return nil, problem.Errorf("pcgen did not start the Server at %s, and leaves it alone", url).
			WithRemedy("Stop that Server, and run 'pcgen setup --start-server', which takes over its data. Then run this command again")
	}
	return s.foreignStatus(ctx, url), nil
}

// Stop also keeps the Server from starting at login, until the next start.
func (s Server) Stop(ctx context.Context) (stopped *Outcome, err error) {
	err = s.locked(ctx, func() error {
		stopped = &Outcome{Changed: s.isRunning(ctx), words: "pcgen's Server is not running."}
		if stopped.Changed {
			stopped.words = "Stopped the Server. It stays off, after a reboot too, until 'pcgen server start'."
		}
		var known record // the settings need not be sound
		_, _ = readRecord(s.recordPath(), &known)
		return s.halt(ctx, known.Program)
	})
	return stopped, err
}

// Upgrade moves to a release, by default the one that the embedded contract came from.
func (s Server) Upgrade(ctx context.Context, release string) (status *Status, err error) {
	if release = cmp.Or(release, EmbeddedRelease()); releaseNumber.FindString(release) != release {
		return nil, problem.BadInput(fmt.Errorf("%q is no release", release)).WithRemedy("Give --to a number such as %s", EmbeddedRelease())
	}
	err = s.locked(ctx, func() error {
		current, err := s.mustLoad()
		if err != nil {
			return err
		}
		next, backup := &setup{current.record, current.Settings}, ""
		if next.Program, err = s.find(ctx, current.Program, need{release: release, extensions: next.Settings.embeds()}); err != nil {
			return err
		}
		if next.Program != current.Program || !s.isRunning(ctx) {
			if backup, err = s.change(ctx, current, next, replacement{}); err != nil {
				return err
			}
		}
		status = s.statusOf(ctx, next)
		status.Changed, status.Backup = next.Program.Release != current.Program.Release, backup
		status.heading = "The Server runs PowerContext " + next.Program.Release + " already. 'pcgen server upgrade --to RELEASE' names a newer one."
		if status.Changed {
			status.heading = fmt.Sprintf("Upgraded the Server from %s to %s.", current.Program.Release, next.Program.Release)
		}
		return nil
	})
	return status, err
}
