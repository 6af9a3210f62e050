package localserver

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"pcgen/internal/system/problem"
)

// journal exists while a change is under way, and has all that going back takes.
type journal struct {
	// Before is nil when pcgen had no Server.
	Before *setup `json:"before"`
	// Edits are the user's own to the settings file, which Before lacks.
	Edits      []string `json:"edits,omitempty"`
	WasRunning bool     `json:"was_running"`
	// Program and Database are those that the change works with.
	Program  program `json:"program"`
	Database string  `json:"database"`
	// Backup is set before the database is replaced, and IsNew when there was none.
	Backup string `json:"backup,omitempty"`
	IsNew  bool   `json:"is_new,omitempty"`
	// IsErasure keeps the backup only until the Server has started.
	IsErasure bool `json:"is_erasure,omitempty"`
	// Changed has the Scope and the id of each entry that an erasure has changed, for the launcher.
	Changed [][]string `json:"changed,omitempty"`
	// IsInPlace is set once only the start is left.
	IsInPlace bool `json:"is_in_place,omitempty"`
}

func (j *journal) what() string {
	if j.IsErasure {
		return "an erase"
	}
	return "a change to the Server"
}

func (s Server) journalPath() string { return s.path("journal.json") }

// isFinal tells that the Server may have taken writes that the backup lacks, so the change is never undone.
func (s Server) isFinal(j *journal) bool { return j.IsInPlace && s.hasServed() }

// replacement says what takes the database's place: a backup, or a copy without what is erased. The zero value keeps the data.
type replacement struct {
	source  string
	erasure *Erasure
}

// change stops the Server, and starts it as next says. On any failure it goes back to how things were. It gives the
// backup, if the database was replaced.
func (s Server) change(ctx context.Context, current, next *setup, with replacement) (backup string, err error) {
	database := next.Settings.database()
	j := &journal{WasRunning: s.isRunning(ctx), Program: next.Program, Database: database, IsNew: !exists(database), IsErasure: with.erasure != nil}
	if next.Started, next.Launcher = next.Settings.masked(), launcherDigest(); current != nil {
		j.Before, j.Edits = current.lastStarted()
	}
	needsCopy, err := s.prepare(ctx, next, with)
	if err != nil {
		return "", err
	} else if err := writeRecord(s.journalPath(), j); err != nil {
		return "", err
	}
	if err = s.carryOut(ctx, j, next, with, needsCopy); err != nil && s.isFinal(j) {
		return j.Backup, errors.Join(s.finish(j), s.launch(context.WithoutCancel(ctx), next))
	} else if err == nil {
		return j.Backup, s.finish(j)
	}
	failure := problem.From(err)
	if err := s.undo(context.WithoutCancel(ctx), j); err != nil {
		return "", failure.WithRemedy("Going back failed too: %v\nThe next 'pcgen server start' tries again", err)
	} else if j.WasRunning || j.Backup != "" {
		return "", failure.WithRemedy("%s", strings.TrimSpace("The Server and its data are as they were. "+failure.Remedy))
	}
	return "", failure
}

// prepare does all that can fail while the Server still runs.
func (s Server) prepare(ctx context.Context, next *setup, with replacement) (needsCopy bool, err error) {
	needsCopy = with != replacement{}
	if with.source == "" {
		if err := s.mustHaveData(ctx, next); err != nil {
			return false, err
		}
	}
	if from := cmp.Or(with.source, next.Settings.database()); exists(from) {
		have, err := s.inspect(ctx, next.Program, from)
		if err != nil {
			return false, problem.From(err).WithRemedy("Nothing was changed. 'pcgen server restore' lists the backups")
		}
		needed, err := planMigration(have, next)
		if err == nil && needed.rebuild && next.Settings.embeds() {
			err = s.tryEntries(ctx, next, from)
		}
		if needsCopy = needsCopy || needed.isNeeded(); err == nil && needsCopy {
			err = mustHaveRoom(ctx, next.Settings, from)
		}
		if err != nil {
			return false, err
		}
	}
	if err := s.placeLauncher(); err != nil {
		return false, err
	}
	return needsCopy, s.renewPlugins(ctx, next.Settings.url())
}

func (s Server) carryOut(ctx context.Context, j *journal, next *setup, with replacement, needsCopy bool) error {
	if err := s.halt(ctx, next.Program); err != nil {
		return err
	}
	// A database that is too damaged to open can still be restored over.
	if !j.IsNew {
		if err := s.mustBeIdle(ctx, next.Program, j.Database); err != nil && (with.source == "" || !errors.Is(err, errDamaged)) {
			return err
		}
	}
	if needsCopy {
		if err := s.replaceDatabase(ctx, j, next, with); err != nil {
			return err
		}
	}
	if err := cmp.Or(s.save(next), os.WriteFile(s.startingMark(), nil, privateFile)); err != nil {
		return err
	}
	j.IsInPlace = true
	if err := writeRecord(s.journalPath(), j); err != nil {
		return err
	}
	return s.launch(ctx, next)
}

func (s Server) replaceDatabase(ctx context.Context, j *journal, next *setup, with replacement) error {
	staging, err := newStaging(next.Settings)
	if err != nil {
		return err
	}
	var replacing string
	if with.erasure != nil {
		replacing, j.Changed, err = s.cleanCopy(ctx, next.Program, j.Database, staging, *with.erasure)
	} else {
		replacing, err = s.migrate(ctx, cmp.Or(with.source, j.Database), staging, next)
	}
	if err != nil {
		return err
	}
	if !j.IsNew {
		backup := filepath.Join(staging, "before.db")
		if with.erasure != nil {
			err = cmp.Or(s.copyDatabase(ctx, next.Program, j.Database, backup), removeLogs(next.Settings))
		} else {
			backup, err = s.backUp(ctx, next, "-before-change")
		}
		switch {
		case err == nil:
			j.Backup = backup
		case with.source != "" && errors.Is(err, errDamaged):
			s.tell("The database is damaged, so it is kept as it is in " + backup + damagedEnding)
			if err := setAside(j.Database, backup+damagedEnding); err != nil {
				return err
			}
		default:
			return err
		}
	}
	if err := cmp.Or(writeRecord(s.journalPath(), j), writeRecord(labelPath(replacing), labelOf(next))); err != nil {
		return err
	}
	return s.moveDatabase(replacing, j.Database)
}

const damagedEnding = ".damaged"

// setAside moves a database that cannot be copied, with its write-ahead log.
func setAside(database, to string) error {
	if exists(database + "-wal") {
		if err := os.Rename(database+"-wal", to+"-wal"); err != nil {
			return err
		}
	}
	return os.Rename(database, to)
}

// finish makes a change last.
func (s Server) finish(j *journal) error {
	current, err := s.mustLoad()
	if err != nil {
		return err
	}
	if err := writeRecord(labelPath(j.Database), labelOf(current)); err != nil {
		return err
	}
	if err := s.closeJournal(j); err != nil {
		return err
	}
	s.pruneReleases(current.Program)
	return nil
}

func (s Server) closeJournal(j *journal) error {
	if err := os.Remove(s.journalPath()); err != nil {
		return err
	}
	return s.sweep(filepath.Dir(j.Database))
}

// undo can itself be interrupted and repeated.
func (s Server) undo(ctx context.Context, j *journal) error {
	// Until the new settings are in place, a Server that runs is the earlier one, which refused to stop.
	if j.IsInPlace || j.Backup != "" {
		j.IsInPlace = false
		if err := cmp.Or(s.halt(ctx, j.Program), writeRecord(s.journalPath(), j)); err != nil {
			return err
		}
	}
	if j.Backup != "" {
		if err := s.copyDatabase(ctx, j.Program, j.Backup, j.Database); err != nil {
			return err
		}
	} else if j.IsNew && exists(j.Database) {
		// A start that failed may have left half a database, which would keep the next one from starting.
		if have, err := s.inspect(ctx, j.Program, j.Database); err == nil && have.Entries == 0 && len(have.Scopes) <= 1 {
			for _, ending := range []string{"", "-wal", "-shm", ".pc-migration-state"} {
				_ = os.RemoveAll(j.Database + ending)
			}
		}
	}
	// The journal goes before the start, or a kill would have the backup put over what the Server took since.
	if err := s.save(j.Before, j.Edits...); err != nil {
		return err
	} else if err := s.closeJournal(j); err != nil {
		return err
	}
	if j.WasRunning && j.Before != nil && !s.isRunning(ctx) {
		return s.launch(ctx, j.Before)
	}
	return nil
}

// recover finishes a change that was killed with only its start left, and undoes any other.
func (s Server) recover(ctx context.Context) error {
	j := &journal{}
	found, err := readRecord(s.journalPath(), j)
	next, _ := s.load()
	if err != nil || !found && next == nil {
		return err
	} else if !found {
		return s.sweep(next.Settings.dataDir())
	}
	if j.IsInPlace && next != nil {
		s.tell("Finishing " + j.what() + " that was interrupted.")
		if !s.hasServed() {
			err = s.ensureRunning(ctx, next)
		}
		if s.isFinal(j) {
			return s.finish(j)
		} else if ctx.Err() != nil {
			return err
		}
	}
	if s.tell("Undoing " + j.what() + " that was interrupted."); j.IsErasure {
		s.tell("The text stays in the database until you erase it again.")
	}
	return s.undo(context.WithoutCancel(ctx), j)
}

// ensureRunning starts the Server as it is set up, or waits for one that is starting.
func (s Server) ensureRunning(ctx context.Context, current *setup) error {
	if !s.isRunning(ctx) {
		return s.launch(ctx, current)
	}
	return s.await(ctx, current)
}
