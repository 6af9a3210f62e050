package localserver

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"pcgen/internal/problem"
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
	// IsInPlace is set once only the start is left. The Server may then have taken writes that the backup lacks.
	IsInPlace bool `json:"is_in_place,omitempty"`
}

func (s Server) journalPath() string { return s.path("journal.json") }

// change stops the Server, and starts it as next says, on its own data or else on a copy of source. On any failure it
// goes back to how things were. It gives the backup, if the database was replaced.
func (s Server) change(ctx context.Context, current, next *setup, source string) (backup string, err error) {
	database := next.Settings.database()
	j := &journal{WasRunning: s.isRunning(ctx), Program: next.Program, Database: database, IsNew: !exists(database)}
	if next.Started = next.Settings.masked(); current != nil {
		j.Before, j.Edits = current.lastStarted()
	}
	needsCopy := source != ""
	if from := cmp.Or(source, database); exists(from) {
		have, err := s.inspect(ctx, next.Program, from)
		if err != nil {
			return "", problem.From(err).WithRemedy("Nothing was changed. 'pcgen server restore' lists the backups")
		}
		needed, err := planMigration(have, next)
		if err != nil {
			return "", err
		}
		needsCopy = needsCopy || needed.isNeeded()
	}
	if err := writeRecord(s.journalPath(), j); err != nil {
		return "", err
	}
	if err = s.carryOut(ctx, j, next, source, needsCopy); err == nil {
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

func (s Server) carryOut(ctx context.Context, j *journal, next *setup, source string, needsCopy bool) error {
	if err := s.halt(ctx, next.Program); err != nil {
		return err
	}
	// A database that is too damaged to open can still be restored over.
	if !j.IsNew {
		if err := s.mustBeIdle(ctx, next.Program, j.Database); err != nil && (source == "" || !errors.Is(err, errDamaged)) {
			return err
		}
	}
	if needsCopy {
		if err := s.replaceDatabase(ctx, j, next, source); err != nil {
			return err
		}
	}
	if err := s.save(next); err != nil {
		return err
	}
	j.IsInPlace = true
	if err := writeRecord(s.journalPath(), j); err != nil {
		return err
	}
	return s.launch(ctx, next)
}

func (s Server) replaceDatabase(ctx context.Context, j *journal, next *setup, source string) error {
	if err := os.MkdirAll(next.Settings.dataDir(), privateFolder); err != nil {
		return err
	}
	// Each try has a folder of its own, since a migration can outlive a pcgen that was killed.
	staging, err := os.MkdirTemp(next.Settings.dataDir(), stagingPrefix)
	if err != nil {
		return err
	}
	migrated, err := s.migrate(ctx, cmp.Or(source, j.Database), staging, next)
	if err != nil {
		return err
	}
	if !j.IsNew {
		backup, err := s.backUp(ctx, next, "-before-change")
		switch {
		case err == nil:
			j.Backup = backup
		case source != "" && errors.Is(err, errDamaged):
			s.tell("The database is damaged, so it is kept as it is in " + backup + ".damaged")
			if err := setAside(j.Database, backup+".damaged"); err != nil {
				return err
			}
		default:
			return err
		}
	}
	if err := cmp.Or(writeRecord(s.journalPath(), j), writeRecord(labelPath(migrated), labelOf(next))); err != nil {
		return err
	}
	return s.copyDatabase(ctx, next.Program, migrated, j.Database)
}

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
	staged, _ := filepath.Glob(filepath.Join(globEscaper.Replace(filepath.Dir(j.Database)), stagingPrefix+"*"))
	for _, dir := range staged {
		_ = os.RemoveAll(dir) // the next change tries again
	}
	return os.Remove(s.journalPath())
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
	if err := s.save(j.Before, j.Edits...); err != nil {
		return err
	}
	if j.WasRunning && j.Before != nil && !s.isRunning(ctx) {
		return errors.Join(s.launch(ctx, j.Before), s.closeJournal(j))
	}
	return s.closeJournal(j)
}

// recover finishes a change that was killed with only its start left, and undoes any other.
func (s Server) recover(ctx context.Context) error {
	j := &journal{}
	if found, err := readRecord(s.journalPath(), j); !found || err != nil {
		return err
	}
	if next, _ := s.load(); j.IsInPlace && next != nil {
		s.tell("Finishing a change to the Server that was interrupted.")
		if err := s.ensureRunning(ctx, next); err == nil {
			return s.finish(j)
		} else if ctx.Err() != nil {
			return err
		} else if j.Backup != "" {
			if _, err := s.backUp(ctx, next, "-interrupted"); err != nil {
				return err
			}
		}
	}
	s.tell("Undoing a change to the Server that was interrupted.")
	return s.undo(context.WithoutCancel(ctx), j)
}

// ensureRunning starts the Server as it is set up, or waits for one that is starting.
func (s Server) ensureRunning(ctx context.Context, current *setup) error {
	if !s.isRunning(ctx) {
		return s.launch(ctx, current)
	}
	return s.await(ctx, current.Settings, func() bool { return s.isRunning(ctx) })
}
