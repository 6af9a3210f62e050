package localserver

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"pcgen/internal/system/problem"
)

const databaseName = "powercontext.db"

// label lies beside a database or a backup, and says what a migration cannot read from it.
type label struct {
	Release    string   `json:"release"`
	Embeddings settings `json:"embeddings,omitempty"`
}

func labelPath(database string) string { return database + ".pcgen.json" }

func labelOf(current *setup) label { return label{current.Program.Release, current.Settings.profile()} }

// holdings is what a database holds, and the shape that its first start gave it.
type holdings struct {
	// label is empty for a database that pcgen has not started.
	label            label
	Scopes           []string
	Entries          int
	HasModel, Embeds bool
	// IsVersioned tells that its tables are those of firstToMigrate or later.
	IsVersioned bool
}

// oldestRelease is the oldest that can open it, if that is known.
func (h holdings) oldestRelease() string {
	if h.label.Release == "" && h.IsVersioned {
		return firstToMigrate
	}
	return h.label.Release
}

// labelBeside counts a damaged label as none. Only the embeddings cannot be told without it.
func labelBeside(database string) (found label, exists bool, err error) {
	if exists, err = readRecord(labelPath(database), &found); errors.Is(err, errDamaged) {
		return label{}, false, nil
	}
	return found, exists, err
}

func (s Server) inspect(ctx context.Context, with program, database string) (found holdings, err error) {
	if found.label, _, err = labelBeside(database); err == nil {
		err = s.sqlite(ctx, with, &found, "inspect", database)
	}
	if found.Embeds && len(found.label.Embeddings) == 0 {
		found.label.Embeddings = profileIn(s.env.Getenv)
	}
	return found, err
}

// mustHaveData refuses a database that was emptied or deleted, on which the Server would start as if all were well.
func (s Server) mustHaveData(ctx context.Context, current *setup) error {
	database := current.Settings.database()
	if !exists(labelPath(database)) {
		return nil
	}
	if exists(database) {
		if have, err := s.inspect(ctx, current.Program, database); err != nil || len(have.Scopes) > 0 {
			return nil //nolint:nilerr // the caller reports a damaged one
		}
	}
	return problem.Errorf("%s has been emptied or deleted", database).
		WithRemedy("'pcgen server restore NAME' brings back a backup. To start with no Memory, delete %s.\n%s", labelPath(database), listBackups(current.Settings))
}

// mustBeIdle refuses a database that a Server of the user's own has open.
func (s Server) mustBeIdle(ctx context.Context, with program, database string) error {
	var isIdle bool
	if err := s.sqlite(ctx, with, &isIdle, "idle", database); err != nil || isIdle {
		return err
	}
	return problem.Errorf("another program has %s open", database).
		WithRemedy("If that is your own Server, stop it and run the command again, or go on using it with 'pcgen setup --server-url URL'")
}

// copyDatabase copies a database and its label to a new file in the data folder, which is whole or absent.
func (s Server) copyDatabase(ctx context.Context, with program, from, to string) error {
	return s.copyThrough(ctx, with, from, filepath.Dir(to), to)
}

// copyThrough keeps the copy in dir until it is whole.
func (s Server) copyThrough(ctx context.Context, with program, from, dir, to string) error {
	staging, err := os.MkdirTemp(dir, stagingPrefix)
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	staged := filepath.Join(staging, databaseName)
	known, hasLabel, err := labelBeside(from)
	if err == nil && hasLabel {
		err = writeRecord(labelPath(staged), known)
	}
	if err != nil {
		return err
	} else if err := s.sqlite(ctx, with, nil, "copy", from, staged); err != nil {
		return err
	}
	return s.moveDatabase(staged, to)
}

// moveDatabase puts a database that no program has open, with its label, in another's place.
func (s Server) moveDatabase(from, to string) (err error) {
	// These belong to the file that is replaced, and would spoil the new one.
	for _, ending := range []string{"-wal", "-shm", ".pc-migration-state"} {
		err = errors.Join(err, os.RemoveAll(to+ending))
	}
	if err == nil && exists(labelPath(from)) {
		err = s.move(labelPath(from), labelPath(to))
	} else if err == nil {
		err = os.RemoveAll(labelPath(to))
	}
	if err != nil {
		return err
	}
	return s.move(from, to)
}

const backupFolderName = "pcgen-backups"

func backupFolder(with settings) string { return filepath.Join(with.dataDir(), backupFolderName) }

// backUp copies the database to the folder of backups, under a name that says when and why.
func (s Server) backUp(ctx context.Context, current *setup, why string) (path string, err error) {
	if err := os.MkdirAll(backupFolder(current.Settings), privateFolder); err != nil {
		return "", err
	}
	for at := time.Now(); path == "" || exists(path); at = at.Add(time.Second) {
		path = filepath.Join(backupFolder(current.Settings), at.Format("2006-01-02-150405")+why+".db")
	}
	return path, s.copyDatabase(ctx, current.Program, current.Settings.database(), path)
}
