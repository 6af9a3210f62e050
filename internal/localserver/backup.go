package localserver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pcgen/internal/system/problem"
)

// Backup copies the database, even while the Server runs, to a new file or else to the folder of backups.
func (s Server) Backup(ctx context.Context, path string) (done *Outcome, err error) {
	err = s.locked(ctx, func() error {
		current, err := s.mustWork(ctx)
		if err != nil {
			return err
		}
		if path == "" {
			path, err = s.backUp(ctx, current, "")
		} else if path, err = filepath.Abs(path); exists(path) {
			return problem.BadInput(fmt.Errorf("%s exists", path)).WithRemedy("Name a new file")
		} else if err == nil {
			err = s.backUpTo(ctx, current, path)
		}
		if err != nil {
			return err
		}
		done = &Outcome{Changed: true, Backup: path, words: "Saved a copy of all projects' Memory and prompts in " + path +
			"\nKeep " + filepath.Base(labelPath(path)) + " beside it, which names its release and its embeddings."}
		return nil
	})
	return done, err
}

// backUpTo makes the copy in the data folder, so that a kill leaves none in the user's.
func (s Server) backUpTo(ctx context.Context, current *setup, path string) error {
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return problem.BadInput(err).WithRemedy("Name a file in a folder that exists")
	}
	return s.copyThrough(ctx, current.Program, current.Settings.database(), current.Settings.dataDir(), path)
}

// Restore starts the Server on a copy of a backup, which is migrated to the present release and models.
func (s Server) Restore(ctx context.Context, path string) (status *Status, err error) {
	err = s.locked(ctx, func() error {
		current, err := s.mustLoad()
		if err != nil {
			return err
		}
		if path, err = findBackup(current.Settings, path); err != nil {
			return err
		}
		next := &setup{current.record, current.Settings}
		if next.Program, err = s.programFor(ctx, next); err != nil {
			return err
		}
		if have, err := s.inspect(ctx, next.Program, path); errors.Is(err, errDamaged) || err == nil && len(have.Scopes) == 0 {
			return problem.BadInput(fmt.Errorf("%s is no backup of a Server, or is damaged", path)).WithRemedy("'pcgen server restore' lists the backups")
		} else if err != nil {
			return err
		}
		backup, err := s.change(ctx, current, next, replacement{source: path})
		if err != nil {
			return err
		}
		status = s.statusOf(ctx, next)
		status.Changed, status.Backup, status.heading = true, backup, "Restored "+path
		return nil
	})
	return status, err
}

// findBackup takes a path, or a name in the folder of backups. Its error lists the newest of those.
func findBackup(with settings, given string) (string, error) {
	for _, path := range []string{given, filepath.Join(backupFolder(with), given)} {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return filepath.Abs(path)
		}
	}
	failure := problem.BadInput(problem.Errorf("name the backup to restore"))
	if given != "" {
		failure = problem.BadInput(fmt.Errorf("there is no file %s", given))
	}
	return "", failure.WithRemedy("%s", listBackups(with))
}

// listBackups names the newest, for a remedy.
func listBackups(with settings) string {
	const most = 20
	var names []string
	for _, path := range slices.Backward(filesIn(backupFolder(with), "*.db")) {
		names = append(names, filepath.Base(path))
	}
	if names == nil {
		return backupFolder(with) + " has none. 'pcgen server backup' makes one"
	}
	return fmt.Sprintf("The newest in %s are:\n  %s", backupFolder(with), strings.Join(names[:min(most, len(names))], "\n  "))
}

// Uninstall removes the Server's program, its settings and its keys, and keeps the data.
func (s Server) Uninstall(ctx context.Context) (done *Outcome, err error) {
	err = s.locked(ctx, func() error {
		var known record
		hadServer, _ := readRecord(s.recordPath(), &known)
		if err := s.halt(ctx, known.Program); err != nil {
			return err
		}
		done = &Outcome{Changed: hadServer, words: "pcgen has no Server to uninstall."}
		if hadServer {
			kept, _ := readSettings(s.settingsPath())
			if done.DataDir = kept.dataDir(); done.DataDir == "" {
				done.DataDir, _ = defaultDataDir(s.env)
			}
			done.words = "Uninstalled the Server, with its settings and keys. All Memory and its backups stay in " + done.DataDir +
				",\nwhere 'pcgen server start' finds them again."
		}
		if err := s.revokeAccess(); err != nil {
			return err
		}
		files, err := os.ReadDir(s.dir)
		for _, file := range files {
			if file.Name() != "lock" && err == nil {
				err = os.RemoveAll(s.path(file.Name()))
			}
		}
		return err
	})
	return done, err
}
