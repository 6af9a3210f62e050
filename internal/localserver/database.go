package localserver

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"pcgen/internal/problem"
)

const databaseName = "powercontext.db"

// databaseScript runs on the Server's own Python, which spares pcgen a SQLite of its own.
//
//go:embed database.py
var databaseScript string

// sqlite runs one action of database.py.
func (s Server) sqlite(ctx context.Context, with program, result any, action string, paths ...string) error {
	output, err := s.output(ctx, nil, with.Python, append([]string{"-I", "-S", "-c", databaseScript, action}, paths...)...)
	if err == nil && result != nil {
		err = json.Unmarshal(output, result)
	}
	switch {
	case err == nil || ctx.Err() != nil:
		return err
	case strings.HasPrefix(err.Error(), "DatabaseError"):
		return fmt.Errorf("%s %w (%v)", paths[0], errDamaged, err) //nolint:errorlint // it is only text
	}
	return fmt.Errorf("%s: %w", paths[0], err)
}

var errDamaged = errors.New("is damaged")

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

func (s Server) inspect(ctx context.Context, with program, database string) (found holdings, err error) {
	if _, err = readRecord(labelPath(database), &found.label); err == nil {
		err = s.sqlite(ctx, with, &found, "inspect", database)
	}
	if found.Embeds && len(found.label.Embeddings) == 0 {
		found.label.Embeddings = profileIn(s.env.Getenv)
	}
	return found, err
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

// copyDatabase copies a database and its label to a new file, which is whole or absent.
func (s Server) copyDatabase(ctx context.Context, with program, from, to string) error {
	staging, err := os.MkdirTemp(filepath.Dir(to), stagingPrefix)
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	staged := filepath.Join(staging, databaseName)
	if err := s.sqlite(ctx, with, nil, "copy", from, staged); err != nil {
		return err
	}
	var known label
	hasLabel, err := readRecord(labelPath(from), &known)
	if err != nil {
		return err
	}
	// These belong to the file that is replaced, and would spoil the new one.
	for _, ending := range []string{"-wal", "-shm", ".pc-migration-state", labelPath("")} {
		err = errors.Join(err, os.RemoveAll(to+ending))
	}
	if err == nil && hasLabel {
		err = writeRecord(labelPath(to), known)
	}
	if err != nil {
		return err
	}
	return os.Rename(staged, to)
}

func backupFolder(with settings) string { return filepath.Join(with.dataDir(), "pcgen-backups") }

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
