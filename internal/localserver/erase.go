package localserver

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"pcgen/internal/system/problem"
)

// Erasure says what to erase: entries by the starts of their ids, all that holds a text, or a whole project.
type Erasure struct {
	// Scope and Names are the project's on the Server.
	Scope string   `json:"scope"`
	Names []string `json:"names"`
	// Kinds are the usual ones, in which no text is looked for.
	Kinds      []string `json:"kinds"`
	IDs        []string `json:"ids"`
	Texts      []string `json:"texts"`
	Project    bool     `json:"project"`
	Everywhere bool     `json:"everywhere"`
}

// Item is one thing in the Server's database.
type Item struct {
	// What is such as "entry", "earlier version", "prompt", "handoff" or "candidate".
	What string `json:"what"`
	ID   string `json:"id,omitempty"`
	Text string `json:"text"`
	// Excerpt is the part of the text that shows why it goes.
	Excerpt      string `json:"excerpt"`
	OnlyInBackup bool   `json:"only_in_backup,omitempty"`
}

// Findings are what an erasure would take. python/finding.py has the rules.
type Findings struct {
	// Request has whole ids, and all the texts that those entries have had.
	Request Erasure
	// Unclear counts the entries of each id that does not name exactly one.
	Unclear                                 map[string]int
	IsUnknown, IsInDatabase, IsDefaultScope bool
	// Sharers are the other projects that have this Scope.
	Sharers []string
	// Staying are entries that hold the text among others, or were learned from a prompt that goes.
	Items, Staying []Item
	// Elsewhere counts what holds the text in other projects.
	Elsewhere int
	// Waiting names the waiting prompts that go.
	Waiting []string
	// Backups hold something that goes. Unreadable ones may, and cannot be cleaned.
	Backups, Unreadable []string
}

// Find changes nothing. waiting has the prompts that wait on this machine, each under a name.
func (s Server) Find(ctx context.Context, e Erasure, waiting map[string]string) (found Findings, err error) {
	e.IDs, e.Texts = append([]string{}, e.IDs...), append([]string{}, e.Texts...)
	err = s.locked(ctx, func() error {
		current, err := s.mustWork(ctx)
		if err != nil {
			return err
		}
		if current.isEdited() { // they may need a migration
			return problem.Errorf("the Server's settings have been edited since its last start").WithRemedy("Run 'pcgen server start', and then this command again")
		}
		input := map[string]any{"request": e, "waiting": waiting}
		if err := s.runScript(ctx, current.Program, "erase.py", input, &found, "find", append([]string{current.Settings.database()}, keptCopies(current.Settings)...)...); err != nil {
			return err
		} else if found.IsUnknown {
			return problem.Errorf("pcgen does not know how PowerContext %s lays out its database, so it cannot erase from it", current.Program.Release).
				WithRemedy("Nothing was changed. It knows that of %s: run 'pcgen server upgrade' for an older Server, and upgrade pcgen for a newer one", EmbeddedRelease())
		}
		return nil
	})
	return found, err
}

// keptCopies lists pcgen's backups, the damaged databases that it has set aside, and the backups of the Server's own migrations.
func keptCopies(with settings) []string {
	return slices.Concat(filesIn(backupFolder(with), "*.db"), filesIn(backupFolder(with), "*"+damagedEnding), filesIn(with.database()+".pc-migration-backups", "*.sqlite3"))
}

// Erase cleans the database last. After a kill it then still holds the text, by which the same command finds all that is left.
// It gives the backups that it could not clean.
func (s Server) Erase(ctx context.Context, found Findings) (unclean []string, err error) {
	unclean = slices.Clone(found.Unreadable)
	err = s.locked(ctx, func() error {
		current, err := s.mustWork(ctx)
		if err != nil {
			return err
		} else if err := mustHaveRoom(ctx, current.Settings, found.Backups...); err != nil {
			return err
		}
		for _, backup := range found.Backups {
			s.tell("Cleaning " + backup + ".")
			if err := s.cleanBackup(ctx, current, backup, found.Request); ctx.Err() != nil {
				return err
			} else if err != nil {
				s.tell("Warning: " + err.Error())
				unclean = append(unclean, backup)
			}
		}
		// A prompt that was waiting may have been on its way.
		if !found.IsInDatabase && len(found.Waiting) == 0 {
			return nil
		}
		wasStopped := !s.isRunning(ctx) && !s.startsAtLogin()
		if _, err = s.change(ctx, current, &setup{current.record, current.Settings}, replacement{erasure: &found.Request}); err != nil || !wasStopped {
			return err
		}
		// It was started only to show that it takes the new database.
		return s.halt(ctx, current.Program)
	})
	return unclean, err
}

func (s Server) cleanBackup(ctx context.Context, current *setup, backup string, e Erasure) error {
	staging, err := newStaging(current.Settings)
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	cleaned, _, err := s.cleanCopy(ctx, current.Program, backup, staging, e)
	if err != nil {
		return err
	}
	return s.moveDatabase(cleaned, backup)
}

// cleanCopy gives a copy of a database, in dir, that lacks what is erased, and the entries that differ in it.
func (s Server) cleanCopy(ctx context.Context, with program, database, dir string, e Erasure) (cleaned string, changed [][]string, err error) {
	cleaned = filepath.Join(dir, "cleaned.db")
	if err := s.copyDatabase(ctx, with, database, cleaned); err != nil {
		return "", nil, err
	} else if err := s.runScript(ctx, with, "erase.py", e, &changed, "erase", cleaned); err != nil {
		return "", nil, problem.Errorf("%s was not cleaned: %w", database, err)
	}
	return cleaned, changed, nil
}

// removeLogs is part of an erasure, since an error in a log can quote what the Server was sent.
func removeLogs(with settings) (err error) {
	for _, log := range filesIn(filepath.Join(with.dataDir(), "logs"), "*.log*") {
		err = errors.Join(err, os.Remove(log))
	}
	return err
}

// DeleteCopy deletes a backup that could not be cleaned, with the files that belong to it.
func DeleteCopy(path string) (err error) {
	for _, ending := range []string{"-wal", "-shm", labelPath(""), ""} {
		err = errors.Join(err, os.RemoveAll(path+ending))
	}
	return err
}
